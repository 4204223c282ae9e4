import asyncio

from config.backends.channel_layers import RedisLayer
from config.backends.pubsub import RESUMED
from scripts.services import redis_server
from scripts.tools import REDIS
from tests.waiting import PATIENCE


def test_sockets_open_without_redis_and_all_hear_once_it_is_back(require):
    async def scenario(redis):
        layer = RedisLayer(url=redis.url)
        before = await layer.new_channel()
        await layer.group_add("table", before)

        redis.kill()
        during = await layer.new_channel()
        await layer.group_add("lobby", during)
        await layer.group_send("table", {"type": "lost"})
        layer.publish("table", {"type": "lost"})
        await asyncio.to_thread(redis.start)

        for group, channel in (("table", before), ("lobby", during)):
            assert await layer.receive(channel) == RESUMED
            await layer.group_send(group, {"type": group})
            assert await layer.receive(channel) == {"type": group}

    with redis_server(require(REDIS)) as redis:
        asyncio.run(asyncio.wait_for(scenario(redis), PATIENCE))


def test_two_sites_on_one_redis_do_not_hear_each_other(require):
    async def scenario(redis):
        ours, theirs = (RedisLayer(url=f"{redis.url}/{database}") for database in (0, 1))
        channel = await ours.new_channel()
        await ours.group_add("game.1", channel)
        while not ours.publisher.pubsub_channels("*game.1"):
            await asyncio.sleep(0.01)

        theirs.publish("game.1", {"type": "theirs"})
        ours.publish("game.1", {"type": "ours"})

        assert await ours.receive(channel) == {"type": "ours"}

    with redis_server(require(REDIS)) as redis:
        asyncio.run(asyncio.wait_for(scenario(redis), PATIENCE))
