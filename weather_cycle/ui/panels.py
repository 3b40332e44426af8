"""The Weather tab of the 3D view's sidebar: its first screen, then each heading and its panels."""

from .air.panels import FogPanel, WeatherHeading
from .blender.headings import GroundHeading, ShotsHeading
from .camera.panels import CameraPanel
from .clouds.panels import CloudsHeading, HighCloudPanel, OwnCloudsPanel, PlacePanel
from .lightning.panels import LightningPanel
from .main_panel import MainPanel
from .output.panels import RenderHeading
from .precipitation.panels import RainPanel
from .scene.panels import ScenePanel
from .shots.panels import LooksPanel
from .sky.panels import DuskPanel, LightPanel, NightPanel, SkyHeading, SunPanel
from .sound.panels import SoundPanel
from .stylised.panels import StylePanel
from .surfaces.master_panel import MasterPanel
from .surfaces.panels import MaterialsPanel, SnowPanel, WetGroundPanel
from .timeline.panels import CuesPanel, TimeHeading
from .water.panels import WaterPanel
from .wind.panels import FoliagePanel, WindPanel

PANELS = (
    MainPanel,
    *(TimeHeading, SunPanel),
    *(SkyHeading, LightPanel, NightPanel, DuskPanel, StylePanel),
    *(CloudsHeading, HighCloudPanel, PlacePanel, OwnCloudsPanel),
    *(WeatherHeading, RainPanel, LightningPanel, FogPanel, WindPanel),
    *(GroundHeading, WetGroundPanel, SnowPanel, WaterPanel, FoliagePanel),
    *(MaterialsPanel, MasterPanel),
    *(ShotsHeading, LooksPanel, CuesPanel, CameraPanel, SoundPanel),
    *(RenderHeading, ScenePanel),
)
