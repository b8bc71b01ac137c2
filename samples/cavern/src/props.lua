-- What a miner is glad to meet. Only miners set off a trigger: see the prefabs' layers.

local rules = require("rules")
local run = rules.run

local Gem = tw.process("Gem", {})

function Gem.on.TriggerEntered(self, entry)
  run.gems = run.gems + 1
  tw.particles.burst("fx/sparkle", { at = entry.trigger:position() })
  tw.sound.play("sounds/gem", { at = entry.trigger:position(), pitch = 1 + run.gems % 3 * 0.12 })
  self:kill()
end

local Mushroom = tw.process("Mushroom", { fields = { speed = 550.0 } })

function Mushroom.on.TriggerEntered(self, entry)
  entry.visitor:send(rules.Bounce, { speed = self.speed })
  entry.trigger:restart("bounce")
  tw.sound.play("sounds/bounce", { from = entry.trigger })
end

local Lantern = tw.process("Lantern", {})

function Lantern.on.TriggerEntered(_, entry)
  local lantern = entry.trigger
  if lantern:has("glow") then return end
  run.camp = lantern:position()
  lantern.glow = { radius = 64, color = "#ffc05058", offset = tw.vec2(0, -21) }
  lantern:play("lantern_lit")
  tw.particles.burst("fx/sparkle", { at = run.camp - tw.vec2(0, 21) })
  tw.sound.play("sounds/lantern", { from = lantern })
end

local WayOut = tw.process("WayOut", {})

function WayOut.on.TriggerEntered() run.phase = "out" end

-- Moving the entity of a kinematic body carries whoever stands on it.
local Shuttle = tw.behaviour("Shuttle", {
  fields = { start = tw.vec2(0, 0), travel = 0.0, period_ticks = 280, age_ticks = 0 },
})

function Shuttle:init(lift)
  self.start = lift:position()
  self.travel = lift:source_object().properties.travel
end

function Shuttle:update(lift)
  self.age_ticks = (self.age_ticks + 1) % self.period_ticks
  local along = (1 - math.cos(self.age_ticks / self.period_ticks * 2 * math.pi)) / 2
  lift:set_position(self.start + tw.vec2(self.travel * along, 0))
end
