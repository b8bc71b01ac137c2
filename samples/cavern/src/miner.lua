local rules = require("rules")
local run = rules.run

-- In pixels and seconds. Change one while the game runs, and save.
local RUN_SPEED = 125
local JUMP_SPEED = 320
local GROUND_GRIP, AIR_GRIP = 1200, 800
-- A press this long before landing still counts.
local JUMP_MEMORY_TICKS = 6
-- After a tumble, as a slime may be passing the lantern.
local SAFE_TICKS = 90

local Miner = tw.process("Miner", {
  fields = {
    player = 0,
    jump_wish_ticks = 0,
    can_cut_jump = false,
    fall_speed = 0.0,
    safe_ticks = 0,
  },
})
local Exploring = tw.state(Miner, "Exploring")
local Tumbling = tw.state(Miner, "Tumbling")
local Cheering = tw.state(Miner, "Cheering")

function Miner:init() self:go(Exploring) end

function Miner.on.Cheer(self) self:go(Cheering) end

---@param self Miner
local function steer(self)
  local miner = self:entity()
  local body = miner.character_2d
  local push = tw.input.axis(self.player, "move_x")
  body:walk(tw.vec2(push * RUN_SPEED, 0), body.on_ground and GROUND_GRIP or AIR_GRIP)
  if push ~= 0 then miner.sprite.flip_x = push < 0 end
  if tw.input.pressed(self.player, "drop") then body:drop_through() end

  self.jump_wish_ticks = math.max(self.jump_wish_ticks - 1, 0)
  if tw.input.pressed(self.player, "jump") then self.jump_wish_ticks = JUMP_MEMORY_TICKS end
  if self.jump_wish_ticks > 0 and body:jump(JUMP_SPEED) then
    self.jump_wish_ticks, self.can_cut_jump = 0, true
    tw.sound.play("sounds/jump", { from = miner, pitch_spread = 0.08 })
  end
  -- Letting go early makes a lower jump.
  local cuts = self.can_cut_jump and body.velocity.y < 0 and not tw.input.held(self.player, "jump")
  body.gravity_scale = cuts and 2.6 or 1
end

---@param self Miner
local function animate(self)
  local miner = self:entity()
  local body = miner.character_2d
  if not body.on_ground then
    miner:play(body.velocity.y < 0 and "jump" or "fall")
  else
    miner:play(math.abs(body.velocity.x) > 10 and "run" or "idle")
    if self.fall_speed > 200 then
      tw.particles.burst("fx/dust", { at = miner:position() })
      tw.sound.play("sounds/land", { from = miner })
    end
  end
  self.fall_speed = body.on_ground and 0 or body.velocity.y
  miner.sprite.tint = self.safe_ticks % 10 < 5 and "#ffffff" or "#ffffff60"
end

---@param head tw.Vec2
local function break_ore(head)
  local tile = run.level:tile_at(head, "things")
  if not tile or tile.class ~= "Ore" then return end
  run.level:set_tile(head, "things", nil)
  rules.shatter(tile.center, "#a06a3b")
  tw.sound.play("sounds/crumble", { at = tile.center })
  tw.spawn_prefab("prefabs/gem", { position = tile.center })
end

function Exploring:trans()
  local miner = self:entity()
  if miner.character_2d.on_ceiling then break_ore(miner:position() - tw.vec2(0, 24)) end
  self.safe_ticks = math.max(self.safe_ticks - 1, 0)
  steer(self)
  animate(self)
  local tile = run.level:tile_at(miner:position() - tw.vec2(0, 7), "things")
  if tile and tile.properties.deadly then self:go(Tumbling) end
end

function Exploring.on.Hurt(self)
  if self.safe_ticks == 0 then self:go(Tumbling) end
end

function Exploring.on.Bounce(self, bounce)
  local body = self:entity().character_2d
  body.velocity = body.velocity:with_y(-bounce.speed)
  body.on_ground, body.jumped, self.can_cut_jump = false, true, false
end

function Tumbling:enter()
  local miner = self:entity()
  local body = miner.character_2d
  body.velocity, body.on_ground = tw.vec2(0, -260), false
  body.gravity_scale, body.collides_with = 1, 0
  miner:play("hurt")
  miner.sprite.layer = 4
  run.tumbles = run.tumbles + 1
  rules.shatter(miner:position(), "#ffd04a")
  tw.sound.play("sounds/hurt", { from = miner })
end

function Tumbling:code()
  local miner = self:entity()
  tw.wait(50)
  miner:teleport(run.camp)
  miner.character_2d.velocity = tw.vec2(0, 0)
  tw.particles.burst("fx/sparkle", { at = run.camp - tw.vec2(0, 10), scale = 1.5 })
  self.safe_ticks = SAFE_TICKS
  self:go(Exploring)
end

function Tumbling:exit()
  local miner = self:entity()
  miner.character_2d.collides_with = 5 -- The rock, and the triggers.
  miner.sprite.layer = 2
end

function Cheering:trans()
  local miner = self:entity()
  miner.character_2d:walk(tw.vec2(0, 0), GROUND_GRIP)
  miner:play("cheer")
end
