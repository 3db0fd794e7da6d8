module shapes

go 1.26

require (
	github.com/oklog/ulid/v2 v2.1.2
	github.com/rs/xid v1.6.0
)
