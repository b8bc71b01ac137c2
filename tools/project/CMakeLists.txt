tickwork_module(project USES content core files)
