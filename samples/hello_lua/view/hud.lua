local Hud = tw.view("Hud", {})

function Hud.start() tw.ui.show("ui/hud") end
