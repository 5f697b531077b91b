package sources

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/app/serve/access"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// Each source is one value, which stays when it is moved or removed.
const space = "source/"

func valueName(s *store.Store, source string) string {
	return space + s.IDOf("source", source).String()
}

// Catalog finds sources by their names, in any case. It reads each once, and serves one request.
type Catalog struct {
	store *store.Store
	known map[string]*stored.Source
	// folded has every source under its name in lower case, once all have been read.
	folded map[string]*stored.Source
}

// NewCatalog returns a catalog that has read nothing yet.
func NewCatalog(s *store.Store) *Catalog {
	return &Catalog{store: s, known: map[string]*stored.Source{}}
}

// Find returns the source that records under a name belong to. For a new name it is one that has been Removed,
// and has had no load.
func (c *Catalog) Find(ctx context.Context, name string) (*stored.Source, error) {
	const longestChain = 100
	for range longestChain {
		found, err := c.Named(ctx, name)
		if err != nil || found.MovedTo == "" {
			return found, err
		}
		name = found.MovedTo
	}
	return nil, fmt.Errorf("%w (the source %.60q leads back to itself)", store.ErrDamaged, name)
}

// Named is Find, except that it does not follow a source that has been moved.
func (c *Catalog) Named(ctx context.Context, name string) (*stored.Source, error) {
	if found := c.known[name]; found != nil {
		return found, nil
	}
	found, err := Exactly(ctx, c.store, name)
	if err == nil && found.Removed {
		found, err = c.inAnyCase(ctx, name)
	}
	c.known[name] = found
	return found, err
}

// Exactly is Catalog.Named for a name in its own case.
func Exactly(ctx context.Context, s *store.Store, name string) (*stored.Source, error) {
	source, _, err := read(ctx, s, name)
	return &source, err
}

func read(ctx context.Context, s *store.Store, name string) (stored.Source, store.Version, error) {
	source, version, err := store.Read[stored.Source](ctx, s, valueName(s, name))
	if version == store.Absent {
		source = stored.Source{Name: name, Removed: true}
	}
	return source, version, err
}

func (c *Catalog) inAnyCase(ctx context.Context, name string) (*stored.Source, error) {
	if c.folded == nil {
		all, err := All(ctx, c.store)
		if err != nil {
			return nil, err
		}
		c.folded = map[string]*stored.Source{}
		for _, source := range all {
			if rival := c.folded[strings.ToLower(source.Name)]; rival == nil || rival.Removed {
				c.folded[strings.ToLower(source.Name)] = source
			}
		}
	}
	folded := strings.ToLower(name)
	if c.folded[folded] == nil {
		c.folded[folded] = &stored.Source{Name: name, Removed: true}
	}
	return c.folded[folded], nil
}

// InUse is Find for a source that must be there.
func (c *Catalog) InUse(ctx context.Context, name string) (*stored.Source, error) {
	found, err := c.Find(ctx, name)
	if err == nil && (found.Removed || !access.From(ctx).Reaches(found.Name)) {
		return nil, Unknown(name)
	}
	return found, err
}

// Unknown returns ErrUnknown for a name.
func Unknown(name string) error {
	return fmt.Errorf("%w as %.60q: `namesake sources` lists them", ErrUnknown, name)
}

// All returns every source, in use or not, in the order of their names.
func All(ctx context.Context, s *store.Store) (all []*stored.Source, _ error) {
	for source, err := range store.ReadAll[stored.Source](ctx, s, space) {
		if err != nil {
			return nil, err
		}
		all = append(all, &source)
	}
	slices.SortFunc(all, func(a, b *stored.Source) int { return cmp.Compare(a.Name, b.Name) })
	return all, nil
}

// FormerNames lists, under each source's name, the names that lead to it.
func (c *Catalog) FormerNames(ctx context.Context) (map[string][]string, error) {
	all, err := All(ctx, c.store)
	if err != nil {
		return nil, err
	}
	return c.formerNamesAmong(ctx, all)
}

func (c *Catalog) formerNamesAmong(ctx context.Context, all []*stored.Source) (map[string][]string, error) {
	formerly := map[string][]string{}
	for _, kept := range all {
		if kept.MovedTo == "" {
			continue
		}
		now, err := c.Find(ctx, kept.MovedTo)
		if err != nil {
			return nil, err
		}
		formerly[now.Name] = append(formerly[now.Name], kept.Name)
	}
	return formerly, nil
}

// List returns the sources in use that the caller may know of.
func List(ctx context.Context, s *store.Store) (Sources, error) {
	all, err := All(ctx, s)
	if err != nil {
		return nil, err
	}
	formerly, err := NewCatalog(s).formerNamesAmong(ctx, all)
	if err != nil {
		return nil, err
	}
	listed := Sources{}
	for _, kept := range all {
		if IsInUse(kept) && access.From(ctx).Reaches(kept.Name) {
			source := describe(kept, time.Now())
			source.Formerly = formerly[kept.Name]
			listed = append(listed, source)
		}
	}
	return listed, nil
}

// Change alters the source with exactly some name, which starts as Removed if it is new. It logs any entries with it.
func Change(
	ctx context.Context, s *store.Store, name string, change func(*stored.Source), entries ...store.LogEntry,
) error {
	for {
		kept, version, err := read(ctx, s, name)
		if err != nil {
			return err
		}
		before := stored.Encode(&kept)
		change(&kept)
		if after := stored.Encode(&kept); !bytes.Equal(before, after) {
			_, err = s.Swap(ctx, valueName(s, name), version, after, entries...)
		}
		if err == nil {
			return noteDeadline(ctx, s, &kept)
		}
		if !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

// RefsNamed returns the records that some text could name: as SOURCE/RECORD_ID, or as an ID in any source.
func RefsNamed(ctx context.Context, s *store.Store, text string) (refs []record.Ref, _ error) {
	all, err := All(ctx, s)
	for _, source := range all {
		name := source.Name
		if cut := len(name) + 1; len(text) > cut && strings.EqualFold(text[:cut], name+"/") {
			refs = append(refs, record.Ref{Source: name, ID: text[cut:]})
		}
		refs = append(refs, record.Ref{Source: name, ID: text})
	}
	return refs, err
}
