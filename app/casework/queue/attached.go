package queue

import (
	"context"
	"slices"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/store"
)

// Attach lists a document whose contents are in the store already, and stores the case.
func (c *Case) Attach(ctx context.Context, s *store.Store, a Attachment, note string) error {
	who, err := caller.From(ctx)
	if err != nil {
		return err
	}
	a.At, a.By, a.ByMember = time.Now(), who.User, !access.From(ctx).SeesAll()
	c.Attachments = append(c.Attachments, a)
	return c.record(ctx, s, who, Event{Action: Attach, File: a.Name, Note: note})
}

// Detach takes a document off the list, and stores the case.
func (c *Case) Detach(ctx context.Context, s *store.Store, a Attachment, note string) error {
	who, err := caller.From(ctx)
	if err != nil {
		return err
	}
	c.Attachments = slices.DeleteFunc(c.Attachments, func(other Attachment) bool { return other.ID == a.ID })
	return c.record(ctx, s, who, Event{Action: Detach, File: a.Name, Note: note})
}
