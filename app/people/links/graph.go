package links

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

const (
	// People are opened unasked, nearest first, while the graph is this small.
	firstNodes = 28
	mostNodes  = 400
	// A value on more records and forms than this is one collapsed node.
	crowd = 20
)

// Kind is what a node stands for.
type Kind string

// A node is the Subject, another person on file, an Applicant, or a value that joins them.
// An Identity is a name and birth date that were given with different tax IDs.
const (
	Subject   Kind = "subject"
	Other     Kind = "person"
	Applicant Kind = "applicant"
	Identity  Kind = "identity"
	Document  Kind = "document"
	TaxID     Kind = "tax_id"
	Phone     Kind = "phone"
	Email     Kind = "email"
	Address   Kind = "address"
)

// String returns the kind in words.
func (k Kind) String() string { return answer.Title(string(k)) }

// IsPerson reports whether a node of this kind is a person or a company.
func (k Kind) IsPerson() bool { return k == Subject || k == Other || k == Applicant }

// Node is a person or a shared value.
type Node struct {
	// ID stays the same as the graph is expanded, and holds no personal value.
	ID    string `json:"id"`
	Kind  Kind   `json:"kind"`
	Label string `json:"label"`
	// Risk and Reason are the worst of a person's own history, and of what became of the applications in their name.
	Risk    answer.Risk  `json:"risk,omitempty"`
	Reason  string       `json:"reason,omitempty"`
	Records []record.Ref `json:"records,omitempty"`
	// Inquiry is the latest of a person's Applications. An Applicant has those and no records.
	Inquiry      string `json:"inquiry_id,omitempty"`
	Applications int    `json:"applications,omitempty"`
	// Collapsed is how many records and applications at least hold a value, where they are too many to draw.
	Collapsed int `json:"collapsed,omitempty"`
	// More says that expanding the node would show more.
	More bool `json:"more,omitempty"`
}

// Edge says that a person has a value. Both are places among the nodes.
type Edge struct {
	Person int `json:"person"`
	Value  int `json:"value"`
}

// Graph is the people around a subject, who is its first node.
type Graph struct {
	Nodes []Node `json:"nodes"`
	Edges []Edge `json:"edges"`
	// Member is set if only that bank's customers and applicants were looked at.
	Member string `json:"member,omitempty"`
}

// value is something that people can share.
type value struct {
	kind  Kind
	label string
	keys  []keys.Key
	// address tells apartments apart, which its keys do not.
	address *normalise.Address

	holders []entry
	unread  int
}

// Describe returns the kind of a shared value, and how to show it. A tax ID is masked.
func Describe(key keys.Key) (Kind, string) {
	switch key.Kind {
	case keys.TaxID:
		return TaxID, record.MaskTaxID(key.A)
	case keys.Document:
		return Document, strings.ToUpper(key.A)
	case keys.Phone:
		return Phone, words.Phone(key.A)
	case keys.Email:
		return Email, key.A
	}
	return Address, words.JoinWith(" ", key.A, words.Capital(key.B)) + ", " + words.Capital(key.C)
}

func valuesOf(r *group.Reading) (values []*value) {
	for key := range keys.SharedValues(&r.Read) {
		if key.Kind != keys.Address {
			kind, label := Describe(key)
			values = append(values, &value{kind: kind, label: label, keys: []keys.Key{key}})
		}
	}
	for _, given := range r.Written.Addresses {
		for _, address := range normalise.Of(&record.Identity{Addresses: []record.Address{given}}).Addresses {
			if under := keys.OfAddress(nil, &address); len(under) > 0 {
				label := cmp.Or(given.Line, given.String())
				values = append(values, &value{kind: Address, label: label, keys: under, address: &address})
			}
		}
	}
	return values
}

func (v *value) heldBy(r *group.Reading) bool {
	if v.address == nil {
		return keys.Holds(&r.Read, v.keys[0])
	}
	isSame := func(a normalise.Address) bool { return compare.Addresses(v.address, &a) == compare.Same }
	return slices.ContainsFunc(r.Read.Addresses, isSame)
}

func (v *value) is(other *value) bool {
	if v.address == nil || other.address == nil {
		return v.keys[0] == other.keys[0]
	}
	return compare.Addresses(v.address, other.address) == compare.Same
}

// valueSet holds values under their keys.
type valueSet map[keys.Key][]*value

func (s valueSet) has(v *value) bool {
	return slices.ContainsFunc(v.keys, func(key keys.Key) bool { return slices.ContainsFunc(s[key], v.is) })
}

func (s valueSet) add(v *value) {
	for _, key := range v.keys {
		s[key] = append(s[key], v)
	}
}

// drawing is a graph being made.
type drawing struct {
	*Finder
	Graph
	expand []string
	// people and values are in the order found, and places says where each is among the nodes.
	people []*person
	values []*value
	places map[any]int
	drawn  valueSet
}

// Graph returns the people who are joined to the applicant of a check. The nearest are always there,
// and the others as far as the nodes with some IDs are expanded.
func (f *Finder) Graph(ctx context.Context, examined *check.Examination, expand []string) (Graph, error) {
	d := &drawing{Finder: f, expand: expand, places: map[any]int{}, drawn: valueSet{}}
	if err := d.addPerson(ctx, f.claimSubject(examined), string(Subject)); err != nil {
		return Graph{}, err
	}
	// What is asked for comes after what is drawn unasked, so that expanding never takes anything away.
	opened := map[*person]bool{}
	for _, asked := range []bool{false, true} {
		if err := d.grow(ctx, opened, asked); err != nil {
			return Graph{}, err
		}
	}
	for _, p := range d.people {
		if err := d.finish(ctx, p, opened[p]); err != nil {
			return Graph{}, err
		}
	}
	d.Member = f.matcher.Bank()
	first := &d.Nodes[0]
	first.Kind, first.Label = Subject, cmp.Or(examined.Trace.Applicant.Written.Title(), first.Label)
	return d.Graph, nil
}

func (d *drawing) grow(ctx context.Context, opened map[*person]bool, asked bool) error {
	for i := 0; i < len(d.people) && len(d.Nodes) < mostNodes; i++ {
		p := d.people[i]
		wanted := len(d.Nodes) < firstNodes
		if asked {
			wanted = slices.Contains(d.expand, d.Nodes[d.places[p]].ID)
		}
		if wanted && !opened[p] {
			opened[p] = true
			shared, err := d.sharedBy(ctx, p)
			if err != nil {
				return err
			}
			// Someone with thousands of records may share more values than can be drawn.
			d.Nodes[d.places[p]].More = len(shared) > mostNodes-len(d.Nodes)
			for _, v := range shared[:min(len(shared), mostNodes-len(d.Nodes))] {
				d.addValue(v)
			}
		}
		if err := d.addHolders(ctx, asked); err != nil {
			return err
		}
	}
	return nil
}

func (d *drawing) add(thing any, node Node) {
	d.places[thing] = len(d.Nodes)
	d.Nodes = append(d.Nodes, node)
}

func (d *drawing) addPerson(ctx context.Context, p *person, id string) error {
	d.people = append(d.people, p)
	d.add(p, Node{ID: id})
	return d.gatherApplications(ctx, p)
}

// sharedBy returns the values that a person shares with someone else, and that are not drawn yet.
func (d *drawing) sharedBy(ctx context.Context, p *person) (shared []*value, _ error) {
	seen := valueSet{}
	for _, reading := range p.formsAndRecords() {
		for _, v := range valuesOf(reading) {
			if seen.has(v) || d.drawn.has(v) {
				continue
			}
			seen.add(v)
			if err := d.findHolders(ctx, v); err != nil {
				return nil, err
			}
			isShared, err := d.isShared(ctx, v, p)
			if err != nil {
				return nil, err
			}
			if isShared {
				shared = append(shared, v)
			}
		}
	}
	return shared, nil
}

func (d *drawing) findHolders(ctx context.Context, v *value) error {
	readings, unread, err := Under(ctx, d.Store, d.matcher.Bank(), v.keys)
	if err != nil {
		return err
	}
	applications, incomplete, err := d.applicationsUnder(ctx, v.keys)
	if err != nil {
		return err
	}
	lacksIt := func(e entry) bool { return !v.heldBy(e.Reading) }
	applications = slices.DeleteFunc(applications, lacksIt)
	if incomplete || countDistinct(applications) > mostRead {
		unread, applications = unread+len(applications), nil
	}
	v.holders, v.unread = append(slices.DeleteFunc(entriesOf(readings), lacksIt), applications...), unread
	return nil
}

// isShared reports whether anyone has a value besides a person. Their own records are all claimed, but a form that was
// typed again may not be yet.
func (d *drawing) isShared(ctx context.Context, v *value, p *person) (bool, error) {
	if v.unread > 0 {
		return true, nil
	}
	for i, e := range v.holders {
		holder := d.Finder.people[e.id]
		if e.application != nil {
			var err error
			holder, err = d.personOf(ctx, v.holders[i:i+1])
			if err != nil {
				return false, err
			}
		}
		if holder != p {
			return true, nil
		}
	}
	return false, nil
}

func (d *drawing) addValue(v *value) {
	key := v.keys[0]
	node := Node{ID: d.Store.IDOf(string(v.kind), key.A, key.B, key.C, v.label).String(), Kind: v.kind, Label: v.label}
	if v.unread > 0 || countDistinct(v.holders) > crowd {
		node.Collapsed, node.More = v.unread+len(v.holders), v.unread == 0
	}
	d.values = append(d.values, v)
	d.drawn.add(v)
	d.add(v, node)
}

// addHolders draws the people who hold each value, unless it stays collapsed.
func (d *drawing) addHolders(ctx context.Context, asked bool) error {
	for _, v := range d.values {
		if node := &d.Nodes[d.places[v]]; asked && node.More && slices.Contains(d.expand, node.ID) {
			node.Collapsed, node.More = 0, false
		} else if node.Collapsed > 0 {
			continue
		}
		holders := v.holders
		v.holders = nil
		for i := 0; i < len(holders) && len(d.people) < mostNodes; i++ {
			p, err := d.personOf(ctx, holders[i:])
			if err != nil {
				return err
			}
			if _, drawn := d.places[p]; drawn {
				continue
			}
			if err := d.addPerson(ctx, p, d.Store.IDOf("person", p.key()).String()); err != nil {
				return err
			}
		}
	}
	return nil
}

// finish describes a person, joins them to each drawn value that they have, and says whether they share any other.
func (d *drawing) finish(ctx context.Context, p *person, opened bool) error {
	place := d.places[p]
	more := d.Nodes[place].More
	if !opened && len(d.Nodes) < mostNodes {
		shared, err := d.sharedBy(ctx, p)
		if err != nil {
			return err
		}
		more = len(shared) > 0
	}
	if err := d.weighApplications(ctx, p); err != nil {
		return err
	}
	d.Nodes[place] = p.node(d.Nodes[place].ID)
	d.Nodes[place].More = more
	theirs := p.formsAndRecords()
	for _, v := range d.values {
		if slices.ContainsFunc(theirs, v.heldBy) {
			d.Edges = append(d.Edges, Edge{Person: place, Value: d.places[v]})
		}
	}
	return nil
}
