tickwork_module(text_edit USES actions text)
