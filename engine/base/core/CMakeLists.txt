find_package(tl-expected REQUIRED)

tickwork_module(core LINKS tl::expected)
