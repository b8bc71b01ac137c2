if(NOT TICKWORK_VIEW)
  return()
endif()

tickwork_module(player PRIVATE_USES window)
