package stored

// SignOn is how people sign in to the service.
type SignOn struct {
	Issuer      string        `cbor:"1,keyasint,omitempty"`
	ClientID    string        `cbor:"2,keyasint,omitempty"`
	Scopes      []string      `cbor:"3,keyasint,omitempty"`
	Redirect    string        `cbor:"4,keyasint,omitempty"`
	GroupsClaim string        `cbor:"5,keyasint,omitempty"`
	UserClaim   string        `cbor:"6,keyasint,omitempty"`
	Groups      []SignOnGroup `cbor:"7,keyasint,omitempty"`
}

// SignOnGroup is what one of the provider's groups grants.
type SignOnGroup struct {
	Name       string `cbor:"1,keyasint,omitempty"`
	Role       string `cbor:"2,keyasint,omitempty"`
	Bank       string `cbor:"3,keyasint,omitempty"`
	Consortium bool   `cbor:"4,keyasint,omitempty"`
}

// SignOnUser ties an account at the provider to the name under which it is logged.
type SignOnUser struct {
	ID   string `cbor:"1,keyasint,omitempty"`
	Name string `cbor:"2,keyasint,omitempty"`
}
