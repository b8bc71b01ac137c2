tickwork_module(desktop_fonts USES text)
