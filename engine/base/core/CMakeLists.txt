tickwork_module(core LINKS tl::expected)
