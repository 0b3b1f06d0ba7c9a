package job

import (
	"container/list"
	"sync"
	"time"
)

// tiers is a cache in two parts, so that a crowd's cheap results neither push out the costly ones nor burden the collector.
type tiers struct {
	cheap, costly *cache
	unseen        int64 // the bytes that an entry is taken to hold beyond what can be weighed
}

const cheapBytes = 3 << 20

// What entries hold unseen. A report's folded sections are closures, which keep all that the tool worked out.
const (
	unseenInMemo   = 200
	unseenInReport = 64 << 10
)

func newTiers(bytes, unseen int64) tiers { return tiers{newCache(cheapBytes), newCache(bytes), unseen} }

func (t tiers) get(key any) (any, bool) {
	if value, ok := t.cheap.get(key); ok {
		return value, true
	}
	return t.costly.get(key)
}

func (t tiers) put(key any, value any, took time.Duration) {
	size := weigh(value) + weigh(key) + t.unseen
	if took < longAfter && size < cheapBytes/8 {
		t.cheap.put(key, value, size)
	} else {
		t.costly.put(key, value, size)
	}
}

// cache keeps the most recently used values that fit in a number of bytes.
type cache struct {
	mu       sync.Mutex
	free     int64
	capacity int64
	order    list.List // of *cached, most recent first
	index    map[any]*list.Element
}

type cached struct {
	key   any
	value any
	size  int64
}

func newCache(bytes int64) *cache {
	return &cache{free: bytes, capacity: bytes, index: map[any]*list.Element{}}
}

func (c *cache) get(key any) (any, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	element, ok := c.index[key]
	if !ok {
		return nil, false
	}
	c.order.MoveToFront(element)
	return element.Value.(*cached).value, true
}

func (c *cache) put(key any, value any, size int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, present := c.index[key]; present || size > c.capacity {
		return
	}
	for c.free < size {
		oldest := c.order.Remove(c.order.Back()).(*cached)
		delete(c.index, oldest.key)
		c.free += oldest.size
	}
	c.index[key] = c.order.PushFront(&cached{key, value, size})
	c.free -= size
}
