tickwork_module(entity
  USES state
  PRIVATE_USES content
  PRIVATE_LINKS EnTT::EnTT)
