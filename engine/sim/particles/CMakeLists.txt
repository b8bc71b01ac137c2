tickwork_module(particles USES effects entity PRIVATE_USES particle_asset)
