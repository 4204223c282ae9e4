from tests.playing import table

from .wire import Wire


def test_a_page_tries_no_handshake_until_the_site_answers_again(visit, zoe, noel):
    wire, handshakes_at_probe = Wire(), []
    # As without a proxy, then as behind nginx, then as after an upgrade.
    answers = [
        lambda route: route.abort("connectionrefused"),
        lambda route: route.fulfill(status=502),
        lambda route: route.fulfill(status=404),
    ]

    def answer(route):
        if route.request.method != "HEAD":
            return route.continue_()
        handshakes_at_probe.append(wire.connections)
        return answers.pop(0)(route) if answers else route.continue_()

    def before(page):
        wire.tap(page)
        page.route("**/js/socket.js", answer)

    page = visit(zoe, table(zoe, noel), before=before)
    assert handshakes_at_probe == []

    with page.expect_response(lambda response: response.status == 404):
        wire.cut()
    page.wait_for_selector("#game[data-connected]")

    assert (handshakes_at_probe, wire.connections) == ([1, 1, 1], 2)
    with page.expect_response(lambda response: response.request.method == "HEAD") as probe:
        wire.cut()
    assert probe.value.status == 200
