-- Collect cogs, keep away from the mite, and hold R to undo a bite.
-- Change a number and save, and the running game takes it up.

local Bite = tw.message("Bite", {})

local Hero = tw.process("Hero", { fields = { cog = tw.field("entity") } })
local Running = tw.state(Hero, "Running")
local Fallen = tw.state(Hero, "Fallen")

function Hero:init() self:go(Running) end

function Running:trans()
  local hero = self:entity()
  local step = tw.input.stick(0, "move_x", "move_y") * 2
  local place = hero:position() + step
  hero:set_position(tw.vec2(tw.clamp(place.x, 10, 310), tw.clamp(place.y, 26, 176)))
  hero:play(step:length() == 0 and "idle" or "run")
  if step.x ~= 0 then hero.sprite.flip_x = step.x < 0 end

  if hero:position():distance(self.cog:position()) < 14 then
    hero.score = hero.score + 1
    self.cog:teleport(tw.vec2(160, 100) + tw.from_angle(tw.random("cog") * 2 * math.pi) * 70)
  end
end

function Running.on.Bite(self) self:go(Fallen) end

function Fallen:code()
  self:entity():play("down")
  tw.wait_seconds(2)
  tw.change_scene("scenes/main")
end

local Mite = tw.process("Mite", { fields = { prey = tw.field("entity") } })
local Hunting = tw.state(Mite, "Hunting")

function Mite:init() self:go(Hunting) end

function Hunting:code()
  local mite = self:entity()
  while true do
    tw.wait_seconds(1)
    if not self.prey:alive() then return end -- A handle may die during any wait.

    local goal = self.prey:position()
    mite.sprite.flip_x = goal.x < mite:position().x
    while mite:position() ~= goal do
      mite:set_position(mite:position():move_towards(goal, 3))
      tw.next_tick()
    end
    if self.prey:alive() and goal:distance(self.prey:position()) < 20 then self.prey:send(Bite) end
  end
end
