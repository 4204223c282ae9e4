from uuid import uuid4

from django.urls import reverse


def url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def act(client, action, record, **answers):
    fields = {"action": action, "_selected_action": record.pk, **answers}
    return client.post(url(record, "changelist"), fields, follow=True)


def confirm(client, action, record, **answers):
    return act(client, action, record, **{"request_id": uuid4(), "reason": "Motif", **answers})
