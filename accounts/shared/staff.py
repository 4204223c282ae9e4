from accounts.models import Player


def may_run_club(player: Player) -> bool:
    return player.is_staff and player.has_perm("club.run_club")
