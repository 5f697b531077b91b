package people

import (
	"bufio"
	"context"
	"encoding/json"
	"io"

	"namesake/matching/words"
	"namesake/store/parallel"
)

// Listed says how much a list held.
type Listed struct {
	People  int `json:"people"`
	Records int `json:"records"`
}

// String returns words such as "2 people with 5 records".
func (l Listed) String() string {
	return words.Count(l.People, "person") + " with " + words.Count(l.Records, "record")
}

// Write writes a line of JSON for each person of a query.
func (p *People) Write(ctx context.Context, query Query, to io.Writer) (listed Listed, _ error) {
	out := bufio.NewWriterSize(to, 1<<16)
	lines := json.NewEncoder(out)
	for person, err := range parallel.Ahead(p.List(ctx, query)) {
		if err != nil {
			return Listed{}, err
		}
		if err := lines.Encode(person); err != nil {
			return Listed{}, err
		}
		listed.People++
		listed.Records += len(person.Records)
	}
	return listed, out.Flush()
}
