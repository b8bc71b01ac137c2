if(NOT TICKWORK_VIEW OR NOT TICKWORK_DEVELOPMENT)
  return()
endif()

# Not optimised: it lays out one small window, and so compiles in a fifth of the time.
tickwork_source_library(
  imgui RECIPE imgui
  SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
  INCLUDES .
  DEFINES IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_OBSOLETE_FUNCTIONS
          IMGUI_DISABLE_WIN32_FUNCTIONS
  OPTIONS -O0)

tickwork_module(debug_overlay USES actions canvas PRIVATE_USES entity imgui process timeline)
