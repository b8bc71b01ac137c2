local run = require("rules").run

local HALF_VIEW = tw.vec2(240, 135)

local FollowMiners = tw.behaviour("FollowMiners", {})

function FollowMiners.late_update(_, camera)
  run.shake = math.max(run.shake - 0.2, 0)
  camera.camera.offset = tw.from_angle(tw.tick() * 2.4) * run.shake

  local miners = tw.query("miner")
  if #miners == 0 then return end
  local middle = miners[1]:position():lerp(miners[#miners]:position(), 0.5)
  local area = run.level:map_area()
  local goal = tw.vec2(
    tw.clamp(middle.x, HALF_VIEW.x, area.width - HALF_VIEW.x),
    tw.clamp(middle.y, HALF_VIEW.y, area.height - HALF_VIEW.y)
  )
  camera:set_position(camera:position():lerp(goal, 0.09))
end
