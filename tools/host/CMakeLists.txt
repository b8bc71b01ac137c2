tickwork_module(host USES core PRIVATE_USES files TEST_USES files)
if(TARGET host_test)
  tickwork_use_utf8(host_test)
endif()
