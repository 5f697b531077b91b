package stored

// Webhook is an address to which a bank's notices are sent.
type Webhook struct {
	ID     string `cbor:"1,keyasint,omitempty"`
	Bank   string `cbor:"2,keyasint,omitempty"`
	URL    string `cbor:"3,keyasint,omitempty"`
	Secret string `cbor:"4,keyasint,omitempty"`
	// FormerSecret also signs, until FormerUntil.
	FormerSecret string `cbor:"5,keyasint,omitempty"`
	FormerUntil  Time   `cbor:"6,keyasint,omitempty"`
	Added        Time   `cbor:"7,keyasint,omitempty"`
	// Start is the place in the log of notices after which it is sent them.
	Start []byte `cbor:"8,keyasint,omitempty"`
}

// WebhookProgress is how far a webhook has been sent the log of notices. Its bytes are places in that log.
type WebhookProgress struct {
	Through       []byte   `cbor:"1,keyasint,omitempty"`
	Ahead         [][]byte `cbor:"2,keyasint,omitempty"`
	SetAside      [][]byte `cbor:"3,keyasint,omitempty"`
	Refusal       string   `cbor:"4,keyasint,omitempty"`
	RetrySetAside Time     `cbor:"5,keyasint,omitempty"`
	Failures      int      `cbor:"6,keyasint,omitempty"`
	Trouble       string   `cbor:"7,keyasint,omitempty"`
	NextTry       Time     `cbor:"8,keyasint,omitempty"`
	Stopped       bool     `cbor:"9,keyasint,omitempty"`
	Delivered     int      `cbor:"10,keyasint,omitempty"`
	LastDelivered Time     `cbor:"11,keyasint,omitempty"`
	Leased        Time     `cbor:"12,keyasint,omitempty"`
}
