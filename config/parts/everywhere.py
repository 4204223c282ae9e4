"""A player's tokens, and the results that wait for them above every page."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery

from accounts.collection.showcase import untold_badges
from accounts.models import Entry, Wallet
from accounts.views.preferences import ENTRIES_A_PAGE
from championship.bravos import Applause, untold_applause
from championship.evening import Evening
from championship.models import Trophy
from championship.notices import untold_evenings
from championship.parts.quest import OwnTrophy, trophies_by_player
from championship.topics import RESULTS
from games.chevalet.lexicons.notices import Decision, untold_decisions
from games.live import Part, Viewers, register
from games.models import UNFINISHED
from games.news import MINE
from games.own_games import unseen_seats
from games.referees import Json


@register
class Balance(Part):
    name, template, topics = "balance", "parts/tokens.html", (RESULTS, MINE)

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        return {pk: player.wallet.balance for pk, player in viewers.players.items()}

    def context(self, state: int, viewers: Viewers) -> Json:
        return {"amount": state}


@register
class LatestEntries(Part):
    name, template, topics = "entries", "accounts/wallet.html#entries", (RESULTS, MINE)

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        latest = Entry.objects.filter(wallet=OuterRef("pk")).order_by("-pk").values("pk")[:1]
        # From `players`, whose top-ups are then among the entries.
        wallets = Wallet.objects.filter(pk__in=viewers.players)
        return {row[0]: row for row in wallets.values_list("pk", Subquery(latest))}

    def context(self, state: tuple[int, int], viewers: Viewers) -> Json:
        return {"entries": Entry.objects.filter(wallet=state[0]).order_by("-pk")[:ENTRIES_A_PAGE]}


@register
class Notices(Part):
    name, template, topics = "notices", "parts/notices.html", (RESULTS, MINE)

    class State(NamedTuple):
        # The player, then their seats at games that ended unseen, if there are any.
        ended: tuple[Any, ...]
        trophies: tuple[OwnTrophy, ...]
        evenings: tuple[Evening, ...]
        decisions: tuple[Decision, ...]
        applause: tuple[Applause, ...]
        badges: tuple[str, ...]

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        ended = {
            player_id: (player_id, *over)
            for player_id, seats in unseen_seats(viewers).items()
            if (over := [seat for seat in seats if seat.status not in UNFINISHED])
        }
        trophies = trophies_by_player(Trophy.objects.filter(player__in=viewers.ids, is_told=False))
        evenings, decisions = untold_evenings(viewers.ids), untold_decisions(viewers.ids)
        applause, badges = untold_applause(viewers), untold_badges(viewers.ids)
        news: tuple[Mapping[int, Any], ...] = ended, trophies, evenings, decisions, applause, badges
        return {
            each: self.State(*(kind.get(each, ()) for kind in news)) for each in set().union(*news)
        }

    def context(self, state: State, viewers: Viewers) -> Json:
        return {**state._asdict(), "user": state.ended and viewers.players[state.ended[0]]}
