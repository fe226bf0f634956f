Edit = object
