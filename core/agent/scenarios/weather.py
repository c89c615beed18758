"""Ask for the weather. Every reading is invented, and so are three of the cities."""

from dataclasses import dataclass

from ..conversation import Tool, ToolArguments
from ..messages import CATALOGUE, Arguments, Json
from ..world.service import Database, ToolError, select
from .base import Nouns, Scenario

READINGS = (
    ("Delhi", 31, "haze"),
    ("Mumbai", 29, "rain"),
    ("Pune", 26, "cloud"),
    ("Port Amber", 18, "wind"),
    ("Snowmere", -4, "snow"),
    ("Veloria", 22, "fog"),
)


class GetWeather(ToolArguments):
    location: str


@dataclass(frozen=True)
class Weather(Scenario):
    city: str = "Delhi"

    title = "Get the weather"
    nouns = Nouns(service="weather service")
    final_tool = "get_weather"
    watch = "SELECT * FROM weather LIMIT 1"
    tools = (Tool("get_weather", "Get the current weather in a city.", GetWeather),)

    @property
    def request(self) -> str:
        return f"What is the weather in {self.city} right now?"

    def summarise(self, answer: Json) -> str:
        match answer:
            case {"celsius": celsius, "sky": sky}:
                return f"{celsius}°C, {sky}"
        return super().summarise(answer)

    def describe(self, arguments: Arguments) -> str:
        return "reading the weather"

    def create(self, db: Database) -> None:
        db.execute("CREATE TABLE weather (location TEXT COLLATE NOCASE, celsius, sky)")
        db.executemany("INSERT INTO weather VALUES (?, ?, ?)", READINGS)

    def read(self, db: Database, tool: str, arguments: Arguments) -> Json:
        if tool == CATALOGUE:
            return {}
        found = select(db, "SELECT * FROM weather WHERE location = trim(:location)", arguments)
        if not found.rows:
            raise ToolError(f"There is no weather station in {arguments['location']}.")
        return found.records()[0]

    @property
    def asked_for(self) -> Arguments:
        return {"location": self.city}

    def guess(self, arguments: Arguments) -> Json:
        return {"celsius": 24, "sky": "sunshine"}

    def announce(self, arguments: Arguments, answer: Json) -> str:
        place = answer.get("location", arguments["location"])
        return f"It is {answer['celsius']}°C in {place}, with {answer['sky']}."


TASK = Weather()
