package stored

// Agency is a letter.Agency.
type Agency struct {
	Name    string `cbor:"1,keyasint,omitempty"`
	Address string `cbor:"2,keyasint,omitempty"`
	Phone   string `cbor:"3,keyasint,omitempty"`
	Website string `cbor:"4,keyasint,omitempty"`
}

// Wording is a letter's template that the store has in place of the built-in one.
type Wording struct {
	Text string `cbor:"1,keyasint,omitempty"`
	By   string `cbor:"2,keyasint,omitempty"`
	At   Time   `cbor:"3,keyasint,omitempty"`
}
