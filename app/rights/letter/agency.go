package letter

import (
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"namesake/app/logs/audit"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

var (
	// ErrNoAgency says that no letter can be written yet.
	ErrNoAgency = errors.New("every letter must give the agency's name, address and phone number, and they are not set. " +
		`The store's operator sets them with "namesake agency --name NAME --address ADDRESS --phone PHONE"`)
	// ErrAgency says that the agency's details were refused. What wraps it says why.
	ErrAgency = errors.New("the agency's details were not changed")
)

const agencyName = "letters/agency"

// Agency is whoever runs the store, as consumers reach them.
type Agency struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	Phone   string `json:"phone"`
	// Website may be empty.
	Website string `json:"website,omitempty"`
}

// SampleAgency is invented, for the demo and for trying a template.
var SampleAgency = Agency{
	Name: "Example Account Reports", Address: "100 Sample Street, Suite 200, Anytown, WA 98000", Phone: "800-555-0142",
	Website: "reports.example.com",
}

// IsSet reports whether letters can be written.
func (a Agency) IsSet() bool { return a.Name != "" && a.Address != "" && a.Phone != "" }

// AgencyOf returns a store's agency, which is zero until it is set.
func AgencyOf(ctx context.Context, s *store.Store) (Agency, error) {
	kept, _, err := store.Read[stored.Agency](ctx, s, agencyName)
	return Agency(kept), err
}

// SetAgency replaces a store's agency, and audits that.
func SetAgency(ctx context.Context, s *store.Store, a Agency) error {
	a = Agency{oneLine(a.Name), oneLine(a.Address), oneLine(a.Phone), oneLine(a.Website)}
	if err := a.check(); err != nil {
		return fmt.Errorf("%w: %w", ErrAgency, err)
	}
	detail := "Set the agency's details to " + words.Join(a.Name, a.Address, a.Phone, a.Website)
	swap := store.Swap{Name: agencyName, Old: store.AnyVersion, Body: stored.Encode(stored.Agency(a))}
	_, err := audit.Swap(ctx, s, audit.Event{Action: audit.Letter, Detail: detail}, swap)
	return err
}

func (a Agency) check() error {
	const longest, fewestDigits = 150, 10
	if !a.IsSet() {
		return errors.New("it needs a name, an address and a phone number")
	}
	for _, detail := range []string{a.Name, a.Address, a.Phone, a.Website} {
		if utf8.RuneCountInString(detail) > longest {
			return fmt.Errorf("each may have at most %d characters", longest)
		}
	}
	if len(record.Digits(a.Phone)) < fewestDigits {
		return errors.New("give the phone number in digits, with its area code")
	}
	return nil
}

// lines are those of a letterhead.
func (a Agency) lines() []string {
	return append(append([]string{a.Name}, addressLines(a.Address)...), words.Join(a.Phone, a.Website))
}
