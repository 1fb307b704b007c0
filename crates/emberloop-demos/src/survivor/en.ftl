title = Last Ember
tagline = Hold back the night until dawn
hint = Drag to move. Your fire aims itself.
play = Play
continue = Continue
horde = Horde mode
shop = Shop
scores = Scores
daily = Daily
settings = Settings
best = Best score: { $count }
done = Done

## In play

level = Lv { $count }
level-up = Level up!
new = NEW
elite-comes = A crowned brute approaches!
boss-comes = The Night Owl wakes!
boss = The Night Owl
paused = Paused
tally = { $count ->
    [one] One shadow banished
   *[other] { $count } shadows banished
}
resume = Resume
give-up = End run

## Results

won = Dawn breaks!
lost = Your light went out
retired = Until tomorrow night
record = A new record!
place = { NUMBER($count, type: "ordinal") ->
    [one] { $count }st
    [two] { $count }nd
    [few] { $count }rd
   *[other] { $count }th
} on the table
unplaced = Not on the table this time
survived = Survived
slain = Banished
earned = Earned
your-name = Type your name
nameless = Nameless ember
again = Play again
home = Home
no-scores = No night has been braved yet.

## Settings

music = Music
effects = Effects
vibration = Vibration
numbers = Damage numbers
language = Language
automatic = Auto
english = English
chinese = 中文

## The daily gift

daily-gift = Daily gift
day = Day { $count }
streak = { $count ->
    [0] Start a streak today
    [one] [icon=flame] One day in a row
   *[other] [icon=flame] { $count } days in a row
}
claim = { $count ->
    [one] Claim one coin
   *[other] Claim { $count } coins
}
come-back = Come back each day for more.
next-gift = Next gift in { $hours } h { $minutes } min
clock-behind = This device’s clock has gone back.

## Weapons, charms and wares

spark = Sparks
    .card = Darts of fire seek the nearest foe.
    .more = One more dart, and all hit harder.
wisps = Wisps
    .card = Blue flames circle and guard you.
    .more = One more wisp, and all burn hotter.
nova = Fire ring
    .card = A ring of fire throws foes back.
    .more = Wider, hotter and more often.
storm = Lightning
    .card = A bolt leaps from foe to foe.
    .more = Two more leaps, and more damage.
meteor = Meteor
    .card = A falling star blasts the crowd.
    .more = Bigger blasts. Odd ranks add a star.
crescent = Moon blade
    .card = It cuts through all, and comes back.
    .more = Larger and sharper. Odd ranks add a blade.
might = Hot temper
    .card = Deal 15% more damage.
    .ware = Damage +5%
haste = Hourglass
    .card = Attack 10% faster.
    .ware = Attack speed +4%
reach = Lantern
    .card = Attacks spread 10% wider.
    .ware = Attack area +4%
swift = Wind boots
    .card = Move 10% faster.
    .ware = Move speed +4%
magnet = Magnet
    .card = Pull loot from 35% farther.
    .ware = Pickup range +15%
vigor = Warm heart
    .card = Gain 20 health, and slowly heal.
    .ware = Health +10
armor = Hearth shield
    .ware = Damage taken -5%
wisdom = Old tales
    .ware = Experience +5%
greed = Deep pockets
    .ware = Coins +10%
rebirth = Phoenix quill
    .ware = One more life each run
meal = Kindling
    .card = Heal 50 health.
purse = Coin purse
    .card = Gain 20 coins.
sold-out = MAX
