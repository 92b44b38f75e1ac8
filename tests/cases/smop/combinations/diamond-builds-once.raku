class Top { submethod BUILD { say 'Top' } }
class Left is Top { submethod BUILD { say 'Left' } }
class Right is Top { submethod BUILD { say 'Right' } }
class Bottom is Left is Right { submethod BUILD { say 'Bottom' } }
Bottom.new;
Top.^add_parent(Bottom);
