"""The STS3215's control table. Words are little-endian; signs are a bit, not two's complement."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Register:
    address: int
    size: int = 1
    sign_bit: int | None = None

    @property
    def span(self) -> slice:
        """Its place in the control table."""
        return slice(self.address, self.address + self.size)

    def encode(self, value: int) -> bytes:
        if self.sign_bit is not None:
            if abs(value) >> self.sign_bit:
                raise OverflowError(f"{value} does not fit register {self.address}")
            value = abs(value) | (value < 0) << self.sign_bit
        return value.to_bytes(self.size, "little")

    def decode(self, block: bytes | bytearray, start: int = 0) -> int:
        """This register's value in `block`, which was read from address `start`."""
        at = self.address - start
        raw = int.from_bytes(block[at : at + self.size], "little")
        if self.sign_bit is not None and raw >> self.sign_bit & 1:
            return -(raw ^ 1 << self.sign_bit)
        return raw


# EEPROM
FIRMWARE = Register(0, 2)
MODEL = Register(3, 2)
ID = Register(5)
BAUD_RATE = Register(6)
RETURN_DELAY = Register(7)
RESPONSE_LEVEL = Register(8)
MIN_POSITION = Register(9, 2)
MAX_POSITION = Register(11, 2)
MAX_TEMPERATURE = Register(13)
MAX_VOLTAGE = Register(14)
MIN_VOLTAGE = Register(15)
MAX_TORQUE = Register(16, 2)
PHASE = Register(18)
P_GAIN = Register(21)
D_GAIN = Register(22)
I_GAIN = Register(23)
PROTECTION_CURRENT = Register(28, 2)
HOMING_OFFSET = Register(31, 2, sign_bit=11)
MODE = Register(33)
PROTECTIVE_TORQUE = Register(34)
PROTECTION_TIME = Register(35)
OVERLOAD_TORQUE = Register(36)
# RAM
TORQUE_ENABLE = Register(40)
ACCELERATION = Register(41)
GOAL_POSITION = Register(42, 2, sign_bit=15)  # writing it turns torque on
GOAL_TIME = Register(44, 2)
GOAL_VELOCITY = Register(46, 2, sign_bit=15)
TORQUE_LIMIT = Register(48, 2)
LOCK = Register(55)
POSITION = Register(56, 2, sign_bit=15)
LOAD = Register(60, 2, sign_bit=10)
VOLTAGE = Register(62)
TEMPERATURE = Register(63)
STATUS = Register(65)
# Factory area, saved like EEPROM
MAX_ACCELERATION = Register(85)

STS3215 = 777
MODELS = {STS3215: "STS3215", 2825: "STS3250"}  # those that share this table
# Bits of PHASE. Its other bits reverse the motor and the sensor, so never write a constant there.
FINE_SPEED_BIT = 0x04  # speeds count ticks/s, not 50 ticks/s
ZERO_IS_FULL_SPEED_BIT = 0x08  # or else a goal velocity of 0 means stop
MULTI_TURN_BIT = 0x10
# Indexed by BAUD_RATE. Sources disagree on codes 5 to 7, so a scan tries both readings.
BAUD_RATES = (1_000_000, 500_000, 250_000, 128_000, 115_200, 76_800, 57_600, 38_400, 19_200)
