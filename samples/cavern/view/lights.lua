-- Light is drawn from the tick and nothing else, so it flickers backwards in a rewind.

local run = require("rules").run

local Lights = tw.view("Lights", {})

local OVER_THE_ROCK = 5
local LAVA_LEVEL = 17 * 16 + 4

function Lights.draw_world(frame)
  for _, entity in ipairs(tw.query("glow")) do
    local glow, place = entity.glow, tw.draw.position(entity)
    local flicker = 1 + 0.04 * math.sin(frame.ticks * 0.21 + place.y) * math.sin(frame.ticks * 0.13)
    local style = { color = glow.color, additive = true, layer = OVER_THE_ROCK }
    tw.draw.glow(place + glow.offset, glow.radius * flicker, style)
  end

  if not run.level then return end
  local seen = tw.draw.visible_area()
  for x = seen.x // 32 * 32 - 56, seen.x + seen.width + 64, 32 do
    local place = tw.vec2(x, LAVA_LEVEL)
    local tile = run.level:tile_at(place, "things")
    if tile and tile.class == "Lava" then
      tw.draw.glow(place, 72, { color = "#ff581838", additive = true, layer = OVER_THE_ROCK })
    end
  end
end

function Lights.draw_screen(frame)
  local size = frame.view_size
  local top, bottom = tw.rect(0, 0, size.x, 60), tw.rect(0, size.y - 40, size.x, 40)
  tw.draw.gradient(top, "#0c0a1800", { color = "#0c0a18a0", layer = -1 })
  tw.draw.gradient(bottom, "#0c0a1890", { color = "#0c0a1800", layer = -1 })
end
