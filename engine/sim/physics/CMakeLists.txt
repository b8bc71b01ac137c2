tickwork_module(physics USES state process entity)
