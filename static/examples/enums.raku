# An enum is not composable, but it is composalizable: it
# can make a role to be composed in its place.
enum Mood <Calm Busy>;

class Worker does Mood { }

my $worker = Worker.new(Mood => Busy);
say $worker.Mood;
say $worker.Calm;
say $worker.Busy;
