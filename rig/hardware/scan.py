"""Finding servos whatever their ids and baud rates, and giving a new one its own."""

from dataclasses import dataclass

from rig.clock import Clock
from rig.errors import Fault, Refused
from rig.hardware import registers as reg
from rig.hardware.bus import Bus

PING_TIMEOUT_S = 0.02
USUAL_IDS = range(1, 13)
SAVE_S = 0.05


@dataclass(frozen=True, slots=True)
class Found:
    id: int
    baud_rate: int
    model: int
    supply_v: float
    temperature_c: int
    error_bits: int


def scan(bus: Bus) -> list[Found]:
    """Find the servos on a bus, at any baud rate.

    Servos answer a broadcast all at once, so that finds only a lone one. The usual ids are also
    called one by one.
    """
    found: dict[tuple[int, int], Found] = {}
    for baud_rate in reg.BAUD_RATES:
        bus.wire.baudrate = baud_rate
        ids = bus.hail(PING_TIMEOUT_S) | {i for i in USUAL_IDS if bus.ping(i, PING_TIMEOUT_S)}
        for servo in sorted(ids):  # some adapters ignore the rate, so the same servo answers again
            stored_rate = reg.BAUD_RATE.decode(bus.read_settings(servo))
            found.setdefault((servo, stored_rate), describe(bus, servo))
    bus.wire.baudrate = reg.BAUD_RATES[0]
    return list(found.values())


def describe(bus: Bus, servo: int) -> Found:
    table = bus.read_settings(servo)
    return Found(
        servo,
        bus.wire.baudrate,
        reg.MODEL.decode(table),
        reg.VOLTAGE.decode(table) / 10,
        reg.TEMPERATURE.decode(table),
        reg.STATUS.decode(table),
    )


def assign(bus: Bus, new_id: int, clock: Clock) -> Found:
    """Give the only servo on the bus this id, and 1 Mbaud."""
    found = scan(bus)
    if len(found) != 1:
        ids = ", ".join(str(servo.id) for servo in found)
        raise Refused(
            f"{(f'Servos {ids} answer' if found else 'No servo answers')}.",
            "Connect exactly one servo to the board, with its power on. Two that share an id "
            "drown each other out.",
        )
    bus.wire.baudrate = found[0].baud_rate
    bus.write(found[0].id, reg.TORQUE_ENABLE, 0)
    bus.write(found[0].id, reg.LOCK, 0)
    # Unacknowledged, since the reply could come under the old setting or the new.
    for servo, register, value in ((found[0].id, reg.ID, new_id), (new_id, reg.BAUD_RATE, 0)):
        bus.sync_write([register], {servo: [value]})
        clock.sleep_until(clock.now_s() + SAVE_S)
    bus.wire.baudrate = reg.BAUD_RATES[0]
    try:
        bus.write(new_id, reg.LOCK, 1)
    except Fault:
        raise Fault("silent", f"The servo does not answer to id {new_id}.", "Try again.") from None
    return describe(bus, new_id)
