package export

// HoldAtMost lowers the bytes that wait for their month, until the function that it returns is called.
func HoldAtMost(bytes int) (restore func()) {
	usual := mostHeld
	mostHeld = bytes
	return func() { mostHeld = usual }
}
