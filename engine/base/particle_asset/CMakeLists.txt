tickwork_module(particle_asset USES core hash json math)
