tickwork_module(timeline USES state input content files json)
