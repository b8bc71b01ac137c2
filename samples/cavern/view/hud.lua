local run = require("rules").run

local Hud = tw.view("Hud", {})

local function anyone_tumbles()
  for _, miner in ipairs(tw.query("miner")) do
    if miner:owner():state_name() == "Tumbling" then return true end
  end
  return false
end

function Hud.start() tw.ui.show("ui/hud") end

function Hud.update(frame)
  tw.ui.set("run", {
    phase = run.phase,
    gems = run.gems,
    all_gems = run.all_gems,
    tumbles = run.tumbles,
    seconds = run.ticks * tw.tick_seconds(),
  })
  tw.ui.set("tumbling", anyone_tumbles())
  tw.ui.set("blink", frame.ticks % 50 < 35)
end

function Hud.draw_screen(frame)
  if run.phase ~= "title" then return end
  local size = frame.view_size
  local place = tw.vec2(size.x / 2, 76 + math.floor(2 * math.sin(frame.ticks / 25)))
  tw.draw.rect(tw.rect(0, 0, size.x, size.y), { color = "#0c0a1850" })
  tw.draw.glow(place, 130, { color = "#ff923038", additive = true })
  tw.draw.sprite("art/logo", place)
end
