package app

// desk answers from a store that this process holds open.
type desk struct{}
