package register

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// errPartMissing means that another desk has saved a later edition, unless this one is still the latest.
var errPartMissing = fmt.Errorf("%w (a part of its list of people is missing)", store.ErrDamaged)

// partsAtOnce is how many reads wait on the store together.
const partsAtOnce = 16

// part is a piece of a table, which is one value of the store and is read when it is first needed.
type part[T any] struct {
	stored.RegisterPart
	mu      sync.Mutex
	content *T
	changed bool
}

// parts are all the pieces of one table.
type parts[T any] struct {
	store  *store.Store
	list   []*part[T]
	decode func([]byte) (*T, error)
	encode func(*T) []byte
}

func (p *parts[T]) open(kept []stored.RegisterPart) {
	p.list = stored.Each(kept, func(one stored.RegisterPart) *part[T] { return &part[T]{RegisterPart: one} })
}

func (p *parts[T]) read(ctx context.Context, place int) (_ *T, err error) {
	one := p.list[place]
	one.mu.Lock()
	defer one.mu.Unlock()
	if one.content != nil {
		return one.content, nil
	}
	var value store.Value
	if one.Name != "" {
		value, err = p.store.Value(ctx, partSpace+one.Name)
		if err == nil && value.Version == store.Absent {
			err = errPartMissing
		}
	}
	if err == nil {
		one.content, err = p.decode(value.Body)
	}
	return one.content, err
}

// readSome reads some parts together, which is far quicker on a cluster than reading each as it is needed.
func (p *parts[T]) readSome(ctx context.Context, places []int) error {
	slices.Sort(places)
	places = slices.Compact(places)
	return parallel.AtOnce(ctx, partsAtOnce, len(places), func(ctx context.Context, i int) error {
		_, err := p.read(ctx, places[i])
		return err
	})
}

func (p *parts[T]) readAll(ctx context.Context) error {
	return parallel.AtOnce(ctx, partsAtOnce, len(p.list), func(ctx context.Context, i int) error {
		_, err := p.read(ctx, i)
		return err
	})
}

// unsavedPart is a changed part under its new name.
type unsavedPart struct {
	name   string
	encode func() []byte
}

// rename gives each changed part a name that starts with a prefix, and returns those and the whole list.
func (p *parts[T]) rename(prefix string) (unsaved []unsavedPart, all []stored.RegisterPart) {
	for place, one := range p.list {
		if one.changed {
			one.Name, one.changed = fmt.Sprint(prefix, place), false
			unsaved = append(unsaved, unsavedPart{one.Name, func() []byte { return p.encode(one.content) }})
		}
		all = append(all, one.RegisterPart)
	}
	return unsaved, all
}

func isPartMissing(err error) bool { return errors.Is(err, errPartMissing) }
