tickwork_module(inspection USES channel timeline PRIVATE_USES entity net process)
