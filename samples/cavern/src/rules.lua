-- What the other scripts share: the state of the run, and the words that they use to each other.

local rules = {}

rules.run = tw.shared("Run", {
  fields = {
    phase = "title", -- Then "playing", and at last "out".
    level = tw.field("entity"),
    camp = tw.vec2(0, 0), -- Where a miner who is hurt comes back.
    gems = 0,
    all_gems = 0,
    ticks = 0,
    tumbles = 0,
    shake = 0.0,
  },
})

rules.Hurt = tw.message("Hurt", {})
rules.Bounce = tw.message("Bounce", { fields = { speed = 0.0 } })
rules.Cheer = tw.message("Cheer", {})

tw.tag("miner")
tw.key("glow", { radius = 40.0, color = tw.color("#ffffff"), offset = tw.vec2(0, 0) })

--- The closest miner within `reach` pixels, or nil.
---@param point tw.Vec2
---@param reach number
---@return tw.Entity?
function rules.closest_miner(point, reach)
  local closest
  for _, miner in ipairs(tw.query("miner")) do
    local distance = miner:position():distance(point)
    if distance < reach then closest, reach = miner, distance end
  end
  return closest
end

--- Breaks something into flying bits.
---@param point tw.Vec2
---@param color string
function rules.shatter(point, color)
  tw.particles.burst("fx/debris", { at = point, color = color })
  rules.run.shake = 2.5
end

return rules
