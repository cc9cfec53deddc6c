package events

// Register lets the toy ruleset have an event of its own.
func Register[T any](name string, class Class) { register[T](name, class) }
