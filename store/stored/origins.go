package stored

// Origins are the URLs that watchlists come from, and the schedule on which they are downloaded again.
type Origins struct {
	// EveryMinutes is 0 while the schedule is off.
	EveryMinutes int      `cbor:"1,keyasint,omitempty"`
	Lists        []Origin `cbor:"2,keyasint,omitempty"`
}

// Origin is where one watchlist comes from, and how its downloads have gone.
type Origin struct {
	Name string `cbor:"1,keyasint,omitempty"`
	// URL may hold credentials.
	URL string `cbor:"2,keyasint,omitempty"`
	// GivenName, Profile and Sheet are what the operator said of how to read it.
	GivenName string  `cbor:"3,keyasint,omitempty"`
	Profile   Profile `cbor:"4,keyasint,omitempty"`
	Sheet     string  `cbor:"5,keyasint,omitempty"`
	// Confirmed is when the edition in force was last known to be the current one.
	Confirmed Time `cbor:"6,keyasint,omitempty"`
	// Failures counts the downloads that have failed in a row. The last did so at Failed, and Failure says why.
	Failures int    `cbor:"7,keyasint,omitempty"`
	Failed   Time   `cbor:"8,keyasint,omitempty"`
	Failure  string `cbor:"9,keyasint,omitempty"`
	// ShrunkTo is the size of an edition that waits for an operator to accept it.
	ShrunkTo int `cbor:"10,keyasint,omitempty"`
	// Claimed is when a desk began a scheduled download that has not ended.
	Claimed Time `cbor:"11,keyasint,omitempty"`
}
