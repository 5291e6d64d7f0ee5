"""Usage: bad_line.py ADDRESS PORT OWNERS_PORT

Carries one guest's datagrams to and from an owner on the loopback, 150 ms late each way, and loses
5% of them. Not every kernel has netem.
"""

import asyncio
import random
import sys

Address = tuple[str, int]


class BadLine(asyncio.DatagramProtocol):
    def __init__(self, owner: Address) -> None:
        self.owner = owner
        self.guest = None
        self.dice = random.Random(1)

    def connection_made(self, transport: asyncio.DatagramTransport) -> None:
        self.transport = transport

    def datagram_received(self, data: bytes, sender: Address) -> None:
        if sender != self.owner:
            self.guest = sender
        if self.dice.random() >= 0.05:
            to = self.guest if sender == self.owner else self.owner
            asyncio.get_running_loop().call_later(0.15, self.transport.sendto, data, to)


async def main(address: str, port: str, owners_port: str) -> None:
    await asyncio.get_running_loop().create_datagram_endpoint(
        lambda: BadLine(("127.0.0.1", int(owners_port))), local_addr=(address, int(port))
    )
    await asyncio.Event().wait()


asyncio.run(main(*sys.argv[1:]))
