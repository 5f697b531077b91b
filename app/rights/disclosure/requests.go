package disclosure

import "time"

// Dispute is one that was made of a record of the consumer's.
type Dispute struct {
	Source, ID string
	// Received is as 2027-03-14, and State is a code such as open or verified.
	Received, State string
	// Reason and Statement are the consumer's own words.
	Reason, Statement string
}

// Protection is a freeze, an alert or a block.
type Protection struct {
	// Kind and State are codes, such as initial_alert and standing.
	Kind, State string
	// The times that do not apply are zero. A freeze is lifted from the first day through the last.
	Placed, Expires, Ended, LiftedFrom, LiftedThrough time.Time
	// Phone is the number that an alert tells banks to call, and Items are the records that a block keeps out.
	Phone, Items string
}
