package people

import (
	"context"

	"namesake/app/people/register"
	"namesake/app/serve/access"
	"namesake/matching/record"
)

// IDIn returns the person's ID that a text is, or zero.
func IDIn(text string) (id register.ID) {
	if id.UnmarshalText([]byte(text)) != nil {
		return 0
	}
	return id
}

// RecordsNamed returns the records of the person whose ID a text is, if it is anyone's.
func (p *People) RecordsNamed(ctx context.Context, text string) ([]record.Ref, error) {
	id := IDIn(text)
	if id == 0 || !access.From(ctx).SeesAll() {
		return nil, nil
	}
	// A passport's number looks the same, and a search for one must not wait for everyone to be worked out.
	given, err := p.Register().HasGiven(ctx, id)
	if err != nil || !given {
		return nil, err
	}
	person, err := p.Person(ctx, Lookup{ID: id})
	if err != nil {
		return nil, err
	}
	return person.Records, nil
}
