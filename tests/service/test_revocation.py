from tests.api.helpers import close_code, with_personal_token
from tests.support.client import Client


def test_a_ticket_and_a_revocation_reach_another_process(urls):
    player = Client(urls[0]).as_guest()
    program = with_personal_token(player, "read")
    address = f"/quick-race?ticket={program.post('/auth/ticket')['ticket']}"
    with Client(urls[1]).socket(address) as socket:
        socket.next("queue")
        player.post(f"/tokens/{program.token_id}/revoke")
        assert close_code(socket) == 4401
