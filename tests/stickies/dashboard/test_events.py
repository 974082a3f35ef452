"""The stream of changes."""

import asyncio

from stickies.dashboard.events import Hub


def test_a_stream_that_begins_while_the_server_stops_does_not_hold_it_up():
    async def after_the_greeting():
        hub = Hub()
        hub.announce(None)
        stream = hub.events()
        await anext(stream)
        return await anext(stream, None)

    assert asyncio.run(after_the_greeting()) is None
