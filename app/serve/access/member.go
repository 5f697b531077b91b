package access

import (
	"errors"
	"fmt"
)

// Staff stands for the name of anyone outside a member's own bank.
const Staff = "the consortium's staff"

// ErrStaffOnly says that a member bank asked for what would reach beyond it.
var ErrStaffOnly = errors.New("only " + Staff + " may do that")

// Member returns the bank to which the grant's holder is kept, or nothing if they see every bank.
func (g *Grant) Member() string {
	if g.SeesAll() {
		return ""
	}
	return g.Bank
}

// Explained is an error whose words hold nothing of another bank's, so the service may send them to anyone who asked.
type Explained struct {
	// Kind, which may be nil, is what errors.Is finds.
	Kind  error
	Words string
}

// Error implements error.
func (e *Explained) Error() string { return e.Words }

func (e *Explained) Unwrap() error { return e.Kind }

// Explain vouches for the words of an error, unless it is nil.
func Explain(err error) error {
	if err == nil {
		return nil
	}
	return &Explained{Kind: err, Words: err.Error()}
}

// StaffOnly returns ErrStaffOnly, in words that say what was refused and what to do.
func StaffOnly(what, remedy string) error {
	return &Explained{Kind: ErrStaffOnly, Words: fmt.Sprintf("only %s may %s: %s", Staff, what, remedy)}
}
