local rules = require("rules")
local run = rules.run

--- A miner who comes down on the creature bounces off it. Any other is hurt.
---@param creature tw.Entity
---@param miner tw.Entity
---@return boolean stomped
local function meet(creature, miner)
  if not miner:alive() then return false end
  local is_above = miner:position().y < creature:position().y + 3
  local stomps = is_above and miner.character_2d.velocity.y > 0
  if stomps then
    miner:send(rules.Bounce, { speed = 260 })
    tw.sound.play("sounds/stomp", { from = miner, pitch_spread = 0.1 })
  else
    miner:send(rules.Hurt)
  end
  return stomps
end

---@param thing tw.Entity
local function hang_from_the_roof(thing)
  local roof = tw.physics.cast_ray(thing:position(), thing:position() - tw.vec2(0, 200))
  if roof then thing:teleport(roof.point + tw.vec2(0, 7)) end
end

-- A slime crawls to the end of its ledge, and turns round.

local Slime = tw.process("Slime", { fields = { heading = -1, speed = 0.4 } })
local Crawling = tw.state(Slime, "Crawling")
local Flat = tw.state(Slime, "Flat")

function Slime:init() self:go(Crawling) end

function Crawling:trans()
  local slime = self:entity()
  local ahead = slime:position() + tw.vec2(self.heading * 9, -4)
  if run.level:tile_at(ahead, "things") or run.level:solid_at(ahead)
    or not run.level:solid_at(ahead + tw.vec2(0, 8)) then
    self.heading = -self.heading
  end
  slime.sprite.flip_x = self.heading < 0
  slime:move_by(tw.vec2(self.heading * self.speed, 0))
end

function Crawling.on.TriggerEntered(self, entry)
  if meet(entry.trigger, entry.visitor) then self:go(Flat) end
end

function Flat:code()
  self:play("flat")
  tw.wait(12)
  rules.shatter(self:entity():position(), "#ee569c")
  self:kill()
end

-- A bat sleeps until someone comes near, swoops at where they were, and flies home.

local Bat = tw.process("Bat", { fields = { roost = tw.vec2(0, 0) } })
local Hunting = tw.state(Bat, "Hunting")

function Bat:init()
  hang_from_the_roof(self:entity())
  self.roost = self:entity():position()
  self:go(Hunting)
end

---@param bat tw.Entity
---@param goal tw.Vec2
---@param speed number
local function fly(bat, goal, speed)
  bat:play("fly")
  while bat:position() ~= goal do
    bat:set_position(bat:position():move_towards(goal, speed))
    tw.next_tick()
  end
end

function Hunting:code()
  local bat = self:entity()
  while true do
    fly(bat, self.roost, 1)
    bat:play("hang")
    tw.wait_seconds(1.2)
    local prey
    tw.wait_until(function()
      prey = rules.closest_miner(self.roost, 130)
      return prey ~= nil
    end)
    local goal = prey:position() - tw.vec2(0, 12)
    tw.sound.play("sounds/squeak", { from = bat, pitch_spread = 0.1 })
    bat:play("fly")
    tw.wait(20)
    fly(bat, goal, 1.7)
  end
end

function Bat.on.TriggerEntered(self, entry)
  if not meet(entry.trigger, entry.visitor) then return end
  rules.shatter(entry.trigger:position(), "#9455c8")
  self:kill()
end

-- A stalactite shivers when someone passes below, and then falls.

local Stalactite = tw.process("Stalactite", { fields = { speed = 0.0 } })
local Hanging = tw.state(Stalactite, "Hanging")
local Falling = tw.state(Stalactite, "Falling")

function Stalactite:init()
  hang_from_the_roof(self:entity())
  self:go(Hanging)
end

function Hanging:code()
  local stone = self:entity()
  tw.wait_until(function()
    local miner = rules.closest_miner(stone:position(), 220)
    return miner ~= nil and math.abs(miner:position().x - stone:position().x) < 40
  end)
  for shiver = 1, 10 do
    stone.sprite.offset = tw.vec2(shiver % 2, 0)
    tw.wait(2)
  end
  self:go(Falling)
end

function Falling:trans()
  local stone = self:entity()
  self.speed = self.speed + 0.15
  stone:move_by(tw.vec2(0, self.speed))
  local tip = stone:position() + tw.vec2(0, 14)
  if not run.level:solid_at(tip) then return end
  rules.shatter(tip, "#8c9ab3")
  tw.sound.play("sounds/crumble", { at = tip })
  self:kill()
end

function Stalactite.on.TriggerEntered(_, entry) entry.visitor:send(rules.Hurt) end
