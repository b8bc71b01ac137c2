-- The course of a game: the title, the clock, who is playing, and the end.

local rules = require("rules")
local run = rules.run

local OUTFITS = { [0] = "art/miner_gold", "art/miner_aqua" }
-- Any further apart, and one of them would be out of the picture.
local LEASH = 420
local TILE = 16

local Expedition = tw.process("Expedition", {
  fields = { level = tw.field("entity"), miners = tw.map("int", "entity") },
})
local Title = tw.state(Expedition, "Title")
local Playing = tw.state(Expedition, "Playing")
local Out = tw.state(Expedition, "Out")

--- Those that lie about, and one in each block of ore.
---@param level tw.Entity
local function count_gems(level)
  local count, area = #level:map_objects("Gem"), level:map_area()
  for y = TILE / 2, area.height, TILE do
    for x = TILE / 2, area.width, TILE do
      local tile = level:tile_at(tw.vec2(x, y), "things")
      if tile and tile.class == "Ore" then count = count + 1 end
    end
  end
  return count
end

function Expedition:init()
  run.level, run.camp = self.level, self.level:map_objects("Start")[1].center
  run.gems, run.all_gems, run.ticks, run.tumbles = 0, count_gems(self.level), 0, 0
  tw.sound.play_music("sounds/depths", { volume = 0.7 })
  self:go(Title)
end

local function anyone_jumps() return tw.input.pressed(0, "jump") or tw.input.pressed(1, "jump") end

function Title:enter() run.phase = "title" end

function Title:code()
  tw.wait_until(anyone_jumps)
  self:go(Playing)
end

--- Gives each player who has come a miner, and takes it from one who has gone.
---@param self Expedition
local function call_the_roll(self)
  for player = 0, 1 do
    local miner = self.miners[player]
    if tw.input.present(player) and not miner then
      local place = run.camp + tw.vec2(player * 14, 0)
      self.miners[player] = tw.spawn_prefab("prefabs/miner", { position = place }, function(born)
        born.sprite.sheet = OUTFITS[player]
        local owner = born:owner() --[[@as Miner]]
        owner.player = player
      end)
      tw.particles.burst("fx/sparkle", { at = place - tw.vec2(0, 10), scale = 1.5 })
    elseif miner and not tw.input.present(player) then
      miner:kill()
      self.miners[player] = nil
    end
  end
end

---@param behind tw.Entity
---@param ahead tw.Entity
local function catch_up(behind, ahead)
  if ahead:position().x - behind:position().x < LEASH then return end
  if not ahead.character_2d.on_ground then return end
  behind:teleport(ahead:position())
  tw.particles.burst("fx/sparkle", { from = ahead, scale = 1.5 })
end

function Playing:enter() run.phase = "playing" end

function Playing:trans()
  run.ticks = run.ticks + 1
  call_the_roll(self)
  local first, second = self.miners[0], self.miners[1]
  if first and second then
    catch_up(first, second)
    catch_up(second, first)
  end
  if run.phase == "out" then self:go(Out) end
end

function Out:enter()
  for _, miner in ipairs(tw.query("miner")) do
    miner:send(rules.Cheer)
  end
  tw.sound.stop_music()
  tw.sound.play("sounds/daylight", { when_confirmed = true })
end

function Out:code()
  tw.wait_seconds(1.5)
  tw.wait_until(anyone_jumps)
  tw.change_scene("scenes/cavern")
end
