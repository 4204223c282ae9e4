from games import news

from .models import Meeting

# A meeting has been announced, closed or called off.
MEETINGS = "meetings"


def of_meeting(meeting_id: int) -> None:
    news.tell_everyone(f"meeting:{meeting_id}")


def of_calendar(meeting: Meeting) -> None:
    of_meeting(meeting.pk)
    news.tell_everyone(MEETINGS)
