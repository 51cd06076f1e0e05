### Russian, model-written. Other players are spoken of in the present tense, which has no gender.

## The menu

banner = laststick: не берите последнюю палочку
menu-1 = 21 палочка, против бота
menu-2 = Баскин Роббинс 31, против бота
menu-3 = Сыграть с незнакомцем
menu-4 = Позвать друга на дуэль
menu-5 = Войти к другу по коду
menu-6 = Научиться выигрывать
menu-7 = Русский (Russian)
menu-8 = 한국어 (Korean)
menu-9 = English
menu-10 = Собрать компанию, до десяти человек
menu-11 = Загадочные правила, против бота
menu-0 = Krakozyabry? Garbled? (charset)
charset-hint = Krakozyabry? Garbled? Vvedite: charset
ask-charset = Kakaya stroka chitaetsya? Vvedite tsifru. (Type the digit of the readable line.)
ask-menu = Введите номер или «помощь».
ask-game = В какую игру?
ask-code = Введите код стола, например 4821-0937.
directions-here = laststick запущен; Ctrl-C его остановит. Чтобы играть, в другом окне:
directions-friends = Для друзей:
online = Сейчас в сети: { $count }
seeker = { $name } ждёт соперника: { $title }. «пересесть» — сыграть.

## Games and rules

title-21 = 21 палочка
title-31 = Баскин Роббинс 31
title-mystery = Загадочные правила
either = { $head } или { $last }
rules-sticks = На столе { $total } { $total ->
        [one] палочка
        [few] палочки
       *[many] палочек
    }.
rules-take = За ход берут { $takes } { $most ->
        [one] палочку
        [few] палочки
       *[many] палочек
    }.
rules-counting = Считаем вслух от 1 до { $total }. За ход называют { $takes } { $most ->
        [one] число
        [few] числа
       *[many] чисел
    } по порядку.
rules-norepeat = Нельзя брать столько же, сколько предыдущий игрок, если есть другой ход.
rules-last-stick-loses = Кто возьмёт последнюю палочку, проигрывает.
rules-last-stick-wins = Кто возьмёт последнюю палочку, выигрывает.
rules-saying-loses = Кто скажет { $total }, проигрывает.
rules-saying-wins = Кто скажет { $total }, выигрывает.
rules-last-move-loses = Кто сделает последний возможный ход, проигрывает.
rules-last-move-wins = Кто сделает последний возможный ход, выигрывает.
rules-mystery = В «загадке» число палочек, разрешённые ходы и цена последнего хода выбираются заново для каждой партии и объявляются в её начале.

## A round

bot-name = Бот{ $number }
bot-for = Бот за игрока { $name }
pronouns = Вы Ты Я
staff = Админ Администратор Модератор Модер Оператор Сервер Система
player-you = { $name } (вы)
player-away = { $name } (нет связи)
player-easy = { $name } (лёгкий)
player-medium = { $name } (средний)
player-perfect = { $name } (мастер)
turn-order = Ходят по очереди: { $players }
who-starts = Чтобы начинал бот: «уйти», затем «играть 31 вторым».
token = (если оборвётся связь)
seated-next-round = Эту партию вы смотрите, а в следующей играете.
chant = Баскин Роббинс, тридцать один!
left = Палочек осталось: { $left }
you-take = Вы берёте: { $take }
i-take = Я беру: { $take }
takes = { $name } берёт: { $take }
you-say = Вы: { $numbers }!
says = { $name }: { $numbers }!
ask-take = Сколько берёте?
ask-count = Ваш ход ({ $forms }):
ask-how-many = Это можно понять двояко. Сколько чисел вы называете?
take-form = беру { $take }
clock = [{ $seconds } с]
hurry = Поторопитесь: { $seconds ->
        [one] осталась { $seconds } секунда
        [few] осталось { $seconds } секунды
       *[many] осталось { $seconds } секунд
    }!
wait-turn = Ходит { $name }...
you-resign = Вы сдались.
resigns = { $name } сдаётся.
you-time-out = Ваше время вышло.
times-out = У игрока { $name } вышло время.
abandons = Игрока { $name } так и не дождались.
stand-in = Партию доиграет бот.
stand-in-plays = Эту партию за вас доигрывает бот. Со следующей вы снова в игре.
no-move-left = Ходов больше нет.
you-treat = Мороженое за ваш счёт!
treats = { $name } угощает всех мороженым!
you-burn = Ай! Последняя палочка обожгла пальцы — вам и чай заваривать!
burns = Ай! Последняя палочка догорела — { $name } заваривает чай!
you-win = Вы выиграли.
you-lose = Вы проиграли.
wins = { $name } выигрывает.
loses = { $name } проигрывает.
score-wins = Победы — { $list }
score-losses = Поражения — { $list }
ask-after-duel = Ещё раз? («да»; «нет» — уйти) «разбор» покажет ошибки.
ask-after-party = Ещё раз? («да»; «нет» — уйти)
ask-after-alone = Все разошлись. Сыграть с ботом? («да»; «нет» — уйти)
ask-quit = Выйти из-за стола и отключиться? (да/нет)
ask-quit-and-forfeit = Сдаться и выйти? (да/нет)
ask-leave = Выйти из-за стола? (да/нет)
ask-leave-and-forfeit = Сдаться и выйти из-за стола? (да/нет)
ask-unregister = Это слово удаляет учётную запись, а выйти из-за стола — «уйти». Удалить учётную запись? (да/нет)
wait-round = Ждём следующую партию; «уйти» — перестать смотреть.

## The lobby and the table

waiting = Пока никто не ждёт. Если за { $seconds } { $seconds ->
        [one] секунду
        [few] секунды
       *[many] секунд
    } никто не придёт, с вами сыграет бот.
wait-match = Ищем соперника; «уйти» — отмена.
challenger = { $name } ищет соперника. «пересесть» — оставить бота, поражение не засчитается.
wait-room = Ждём остальных или сигнала ведущего...
advice-name = Вы — { $name }. Чтобы назваться по-своему, введите «имя» и своё имя.
advice-talk = Чтобы что-то сказать, просто пишите.
advice-host = Вы ведущий. Чтобы не ждать остальных — «начать». Другая игра — «сменить 21» или «сменить 31».
wait-room-host = Ждём, пока стол заполнится. «мест 4» — больше мест, «начать» — играть с ботами...
ask-party-host = Когда все соберутся, введите «начать».
table = { $title }: стол { $code }
invite = Отправьте друзьям:
invite-telnet = Запусти "{ $command }" и введи { $code }
invite-code = Пусть друг подключится и введёт:
qr-needs-color = Для QR-кода введите «цвет вкл», затем «qr».
room = За столом ({ $here } из { $seats }): { $names }
party-room = В компании ({ $here }): { $names }
joined = { $name } садится за стол.
has-left = { $name } выходит из-за стола.
away = У игрока { $name } пропала связь. Держим место { $seconds } { $seconds ->
        [one] секунду
        [few] секунды
       *[many] секунд
    }.
back = { $name } снова с нами.
renamed = { $from } теперь { $to }.
host = Теперь ведущий — { $name }.
locked = Стол закрыт: больше никто не войдёт.
unlocked = Стол открыт.
wants-rematch = { $name } хочет сыграть ещё. Не ответили: { $names }
you-want-rematch = Вы в игре. Не ответили: { $names }
next-game = Следующая партия: { $title }
you-left = Вы вышли из-за стола.
way-back = Чтобы вернуться, введите { $code }
you-were-removed = Ведущий исключил вас из игры.
you-were-displaced = Ваше место перешло к другому подключению.
seat-lost = Из-за сбоя сервера ваше место за столом не сохранилось. Извините!
table-closed = Игроки разошлись, стола больше нет.
tables = Показано { $shown } из { $total }. «смотреть КОД» — следить за игрой.
tables-none = Открытых партий сейчас нет. «соперник» начнёт новую.
muted = Сообщения игрока { $name } скрыты.
unmuted = Сообщения игрока { $name } видны.
reported = Жалоба на игрока { $name } передана оператору. «заглушить» скроет от вас эти сообщения.

## The connection

welcome = Ваше имя: { $name }.
set-lang = Язык: русский.
set-charset = Кодировка: { $charset }.
set-color-on = Цвет включён.
set-color-off = Цвет выключен.
set-plain-on = Простой режим включён: только слова.
set-plain-off = Простой режим выключен.
set-width = Ширина строки: { $width }.
set-text = Режим JSON выключен.
here = laststick на связи.
idle = Вы здесь? Нажмите Enter, иначе через { $seconds } { $seconds ->
        [one] секунду
        [few] секунды
       *[many] секунд
    } соединение закроется.
stopping = Сервер останавливается. На эту партию у вас { $seconds } { $seconds ->
        [one] секунда
        [few] секунды
       *[many] секунд
    }.
bye = До встречи!
bye-idle = Вы долго ничего не вводили, и соединение закрывается. До встречи!
bye-stopping = Сервер останавливается. До встречи!
bye-kicked = Оператор отключил вас.
bye-revoked = Учётную запись изменили из другого подключения. Подключитесь и войдите заново.

## Accounts, records and ratings

registered = Имя { $name } теперь ваше.
key-replaced = Старый ключ больше не действует, ключи SSH отвязаны.
key-unconfirmed = У вас новый ключ. Старый может действовать, пока вы не войдёте с новым.
key-once = Сохраните эту строку для входа. Она показывается один раз:
unencrypted = Соединение не зашифровано: ключ могут прочитать по дороге.
logged-in = Вы вошли как { $name }.
logged-out = Вы вышли из учётной записи.
seat-only = Вы на месте игрока { $name }. Для рейтинга и истории войдите в учётную запись.
deleted = Учётная запись удалена. Вход в течение { $days } дней вернёт её; потом ваше имя исчезнет из партий.
undeleted = Учётная запись восстановлена.
linked = Теперь этот ключ SSH выполняет вход за вас.
unlinked = Все ключи SSH отвязаны.
paused = Игра ненадолго приостановлена, по времени никто не проиграет. Если пауза затянется, подключитесь снова и вернитесь на своё место.
saved = Игра сохранена. Скоро подключитесь снова и введите:
not-saved = Сервер останавливается и не смог сохранить последние ходы и результаты. Извините!
unrecorded = Эта партия не записана: с вашего адреса их слишком много. Играть можно и дальше.
stats-total = партий: { $played }, побед: { $won }
rating = рейтинг { $value } (+/-{ $deviation }) за { $pairs } { $pairs ->
        [one] матч
        [few] матча
       *[many] матчей
    }
provisional = { $rating }, предварительный
top = { $title }: лучшие игроки
top-none = Рейтинга пока ни у кого нет. Его получают зарегистрированные игроки через «соперник».
nameless = (удалён)
history-none = Партий нет.
history-won = { $day }, { $title }: победа, против: { $names }
history-lost = { $day }, { $title }: поражение, против: { $names }
history-replay = «повтор { $id }» покажет партию по ходам.
history-more = «история { $id }» — более ранние.
replay = Партия { $id }: { $title }, { $day }
replay-take = { $name } берёт { $take }, остаётся { $left }.
pair-begins = Это рейтинговый матч: две партии по одним правилам, со сменой мест. Кто уйдёт раньше, проигрывает матч.
pair-second = Вторая партия рейтингового матча.
pair-break = Вторая партия матча начнётся через { $seconds } с или когда оба ответят «да».
pair-won = { $name } выигрывает матч. Новый рейтинг — «статистика».
pair-forfeited = { $name } выигрывает матч: соперник ушёл. Новый рейтинг — «статистика».
pair-drawn = Матч закончился вничью. Новый рейтинг — «статистика».

## Turning a connection away

server-full = Сервер переполнен. Попробуйте позже.
address-full = С вашего адреса слишком много подключений. Закройте одно и повторите.

## The coach

hint-take = Берите { $takes }. Если взять { $best }, останется { $left }.
hint-stop = Остановитесь на { $stops }.
hint-suppose = Допустим, вы остановились на { $stop }.
hint-ends = Это последний ход, и он выигрывает.
hint-why = Тогда у вас есть ответ на всё:
hint-answer = на { $reply } отвечайте { $answer }
hint-fatal-reply = на { $reply } ответ не нужен: этот ход проигрывает
hint-piles = Проигрывает тот, кому оставили: { $list }
hint-stops = Выигрывает тот, кто остановится на: { $list }
hint-lost = При точной игре соперника выигрыша нет: на любой ваш ход есть ответ. Тяните партию и ждите ошибки.
review-clean = Никто не упустил выигрыш.
review-mistakes = Эти ходы упустили выигрыш:
review-took = взято { $take } из { $left }, а нужно было { $better }.
review-stopped = остановка на { $stop }, а нужно было на { $better }.
tip = Бота можно обыграть. «учиться» подведёт вас к разгадке за несколько минут.
course-title = Урок { $number } из { $of }
lesson-1 = Берём 1, 2 или 3 палочки; кто взял последнюю, проиграл. Сейчас их всего две. Заставьте меня взять последнюю.
lesson-1-retry = Если взять обе, последняя тоже ваша. Оставьте её мне.
lesson-2 = Одна палочка — ловушка: выхода нет. Загоните меня в неё ещё раз.
lesson-2-retry = Мне должна остаться ровно одна. Сколько нужно убрать?
lesson-3 = До одной теперь не достать. Сколько оставить, чтобы после любого моего хода вы могли оставить мне одну?
lesson-3-retry = Из 2, 3 или 4 я сам оставлю вам одну. Оставьте столько, чтобы я не смог.
lesson-4 = Значит, 5 — тоже ловушка. Воспользуйтесь ею.
lesson-4-retry = Известные ловушки — 1 и 5. До какой можно достать?
lesson-5 = Ваши ловушки: 1 и 5. Обе слишком далеко. Найдите следующую.
lesson-5-retry = Из 6, 7 или 8 я сам оставлю вам 5. Оставьте столько, чтобы я не смог.
lesson-6 = Ваши ловушки: 1, 5, 9. Видите закономерность? Продолжите её и не выпускайте меня до конца.
lesson-6-retry = Какой шаг между 1, 5 и 9? Следующая ловушка — ещё через один такой шаг.
lesson-7 = Настоящая игра, и начинаю я. 21 — ловушка? Следите, сколько мы берём вдвоём за пару ходов.
lesson-7-retry = Ловушки: 1, 5, 9, 13, 17, 21. После моего хода берите ровно столько, чтобы дойти до следующей.
lesson-8 = Напоследок — Баскин Роббинс 31. Называем по 1, 2 или 3 числа; кто скажет 31, проиграл. Вам нужно остановиться на 30. Считайте с конца: где остановиться в первый раз?
lesson-8-retry = Остановка на 30 выигрывает, значит, и на 26 тоже. Отсчитывайте по четыре назад.
graduated = Вы обыграли мастера! Правило найдено: каждая пара ходов должна давать 4. Оставляйте 1, 5, 9, 13, 17 или останавливайтесь на 2, 6, 10 и так до 30. А в «играть загадка» оно уже не поможет.

## Refusals

refusal-illegal-move = Можно брать { $takes } { $most ->
        [one] палочку
        [few] палочки
       *[many] палочек
    }.
illegal-count = Счёт дошёл до { $count }. Можно сказать: { $forms }
refusal-ambiguous-move = Здесь «{ $number }» можно понять двояко. Чтобы назвать только это число, введите «беру 1» (take 1). Чтобы назвать столько чисел — «{ $numbers }» или «беру { $number }» (take { $number }).
refusal-not-your-turn = Сейчас не ваш ход: ходит { $name }.
refusal-no-round = Партия сейчас не идёт.
refusal-not-playing = Эту партию вы только смотрите.
refusal-unknown-command = Не понимаю «{ $word }». Список команд — «помощь».
unknown-move = Не понимаю «{ $word }».
unknown-near = Не понимаю «{ $word }». Может быть, «{ $nearest }»?
refusal-usage = Вводите так: { $usage }
refusal-not-a-choice = Такого пункта нет.
refusal-looks-secret = Это похоже на ключ или токен, поэтому никому не показано. Чтобы всё же отправить, начните со «сказать».
refusal-bad-encoding = В текущей кодировке это не текст. Выберите свою: charset
refusal-line-too-long = Строка длиннее 1024 байт, поэтому она пропущена.
refusal-bad-total = Всего может быть от 2 до 999, например всего=15.
refusal-bad-takes = Перечислите от 1 до 8 чисел, каждое от 1 до 99, например брать=1,3,4.
refusal-no-first-move = Любой ход больше, чем есть всего: начать невозможно.
refusal-bad-last = Выберите последний=проигрывает или последний=выигрывает.
refusal-bad-seats = За столом от 2 до 10 мест, например мест=4.
refusal-too-few-seats = За столом уже больше людей.
refusal-bad-clock = Время на ход — от 0 (без часов) до 86400 секунд, например время=30.
refusal-unknown-option = «{ $word }» — не игра и не параметр. Список — «помощь играть».
refusal-mystery-has-own-rules = «Загадка» выбирает правила сама: уберите «всего», «брать», «последний» и «безповторов».
refusal-match-has-no-options = После «соперник» указывают только игру: 21, 31 или загадка. Параметры есть у «пригласить».
refusal-bad-code = Код стола — восемь цифр, например 4821-0937.
refusal-no-such-table = Стола с таким кодом нет. Проверьте цифры; возможно, он уже закрылся.
refusal-table-full = За этим столом нет свободных мест. Ведущий может добавить их командой «мест», а по тому же коду можно «смотреть».
refusal-table-locked = Ведущий закрыл этот стол.
refusal-too-many-spectators = У этого стола нет мест для зрителей.
refusal-bad-token = Токен неверен, или место больше не держат.
refusal-already-here = Вы уже за этим столом.
refusal-not-at-table = Вы не за столом.
refusal-only-watching = Зрителям это недоступно. Сесть за стол — «войти КОД».
refusal-round-running = Идёт партия. Доиграйте её или введите «сдаться» либо «уйти».
refusal-not-started = Первая партия ещё не сыграна.
refusal-not-host = Это может сделать только ведущий.
refusal-no-such-player = Здесь нет игрока { $name }.
refusal-cannot-remove = Нельзя удалить себя или своего соперника посреди партии.
refusal-hint-against-human = Подсказки есть только в вашей игре с ботом. После партии доступен «разбор».
refusal-coach-only-in-duels = Подсказки и разбор есть только в игре вдвоём.
refusal-nothing-to-review = Для разбора нужна законченная партия.
refusal-offline = Для этого нужен сервер. Здесь только одна партия с ботом.
refusal-stopping = Сервер останавливается, новую партию начать нельзя.
refusal-bad-name = В имени от 1 до 16 букв (иероглиф или эмодзи считается за две), без невидимых символов.
refusal-misleading-name = Это имя легко спутать со словами сервера, такими как «Вы» или «(нет связи)». Выберите другое.
refusal-name-taken = Это имя или очень похожее уже занято.
refusal-reserved-name = Это имя оставлено для тех, кто управляет сервером.
refusal-blocked-name = В этом имени есть слово, запрещённое на сервере.
refusal-name-like-address = Имя не должно выглядеть как сетевой адрес.
refusal-chat-too-long = В сообщении может быть не больше 200 символов.
refusal-chat-too-fast = Вы пишете слишком часто. Подождите немного.
refusal-chat-off = На этом сервере чат отключён.
refusal-too-many-reports = Слишком много жалоб. Попробуйте через минуту.
refusal-banned = Вам закрыт доступ на этот сервер до { $until }.
ban-reason = Причина: { $why }
refusal-too-many-muted = Больше заглушить нельзя. Сначала верните кого-нибудь командой «слышать».
refusal-cannot-mute-self = Себя заглушить нельзя.
refusal-too-many-guesses = Слишком много неверных попыток. Подождите { $seconds } { $seconds ->
        [one] секунду
        [few] секунды
       *[other] секунд
    }.
refusal-unconfirmed = Стол не ответил, поэтому это могло не выполниться. Скоро вы увидите позицию.
refusal-paused = Игра приостановлена, поэтому это не выполнено. Повторите чуть позже.
refusal-upgrading = Сервер обновляется; это заработает после обновления.
refusal-no-store = Этот сервер не хранит учётные записи и результаты.
refusal-store-unavailable = Учётные записи и результаты сейчас недоступны. Повторите чуть позже.
refusal-name-first = Сначала выберите имя, например «имя Аня».
refusal-already-registered = Ваше имя уже зарегистрировано. Заменить ключ — «новыйключ».
refusal-too-many-registrations = С вашего адреса слишком много регистраций и новых ключей. Попробуйте позже.
refusal-bad-login = Имя и ключ не подходят друг к другу.
refusal-not-logged-in = Сначала войдите с действующим ключом: логин ИМЯ КЛЮЧ
refusal-no-ssh-key = У этого подключения нет ключа SSH. Подключитесь по ssh с ключом, войдите и введите «привязать».
refusal-no-link = У этого сервера нет веб-адреса для ссылки. Передайте другу код.
refusal-nobody-waiting = Сейчас никто не ждёт. «соперник» — подождать самому.
refusal-no-such-account = Зарегистрированного игрока { $name } нет.
refusal-no-such-game = Такой партии нет, или она сыграна за чужим частным столом.

## Help

help-offline = Вводите, сколько берёте; в 31 можно и называть числа. Другие команды: правила, подсказка, язык, сдаться, выход.
help-words = Можно вводить: { $words }
help-more = «помощь все» опишет все команды, «помощь играть» — одну подробно. Английские слова тоже работают.
help-group-playing =
    В партии
    2 | взять две; в 31 можно и считать: 7 8 9
    подсказка | выигрышный ход в игре с ботом
    правила | правила этой игры
    сдаться | сдать партию
help-group-table =
    За столом
    реванш, разбор | после партии: сыграть ещё; увидеть ошибки
    сказать, заглушить, слышать | чат (или просто пишите); скрыть чьи-то слова; вернуть
    жалоба | сообщить о ком-то оператору
    имя, qr | назваться; приглашение в виде QR-кода
    уйти, меню | выйти в меню; «уйти» при этом сдаёт партию
    выход | отключиться
help-group-host =
    Ведущему
    начать | начать сейчас
    сменить, мест | другая игра; другое число мест
    закрыть, открыть, удалить | никого не пускать; снова пускать; выгнать
help-group-start =
    Начать игру
    играть | с ботом: играть 31 мастер
    пригласить, компания | стол для друзей: пригласить 31 6; до десяти человек
    войти | сесть за стол по коду друга
    соперник, пересесть | ждать незнакомца; сыграть с тем, кто ждёт
    столы, смотреть | список открытых партий; следить за одной
    учиться | найти выигрышное правило за восемь уроков
    вернуться | занять своё место после обрыва связи
help-group-account =
    Результаты и учётная запись
    статистика, рейтинг | ваши победы и рейтинг; лучшие игроки
    история, повтор | ваши партии; одна из них по ходам
    регистрация, логин, разлогиниться | сохранить имя и партии; войти; стать гостем
    новыйключ, удалиться | заменить ключ; удалить учётную запись
    привязать, отвязать | входить по этому ключу SSH; больше не входить
help-group-display =
    Язык и экран
    язык, кодировка | русский, английский, корейский; убрать кракозябры
    цвет, просто, ширина | цвет; только слова; длина строки
    json, пинг, гость | для программ: JSON; проверка связи; тот же гость

usage-take = беру N
about-take = Взять N палочек или назвать N следующих чисел. Можно ввести и просто число.
usage-play = играть [ИГРА] [ПАРАМЕТР...]
about-play =
    Игра с ботами. ИГРА — 21, 31 или загадка. Параметры:
      лёгкий, средний, мастер — сила ботов
      первым, вторым — когда ходите вы
      всего=15 — палочек, от 2 до 999
      брать=1,3,4 — разрешённые ходы
      последний=проигрывает, последний=выигрывает
      безповторов — не как предыдущий игрок
      мест=4 — от 2 до 10 игроков
      время=30 — секунд на ход
usage-match = соперник [ИГРА]
about-match = Игра с тем, кто тоже ждёт 21, 31 или загадку. Если никто не придёт, сыграет бот.
usage-switch = пересесть
about-switch = Сыграть с тем, кто ждёт. Если «соперник» посадил вас с ботом, та партия не засчитывается.
usage-invite = пригласить [ИГРА] [ПАРАМЕТР...]
about-invite = Открывает частный стол и даёт его код. Партия начнётся, когда все соберутся. Параметры — как у «играть», например «пригласить 31 5».
usage-party = компания [ИГРА] [ПАРАМЕТР...]
about-party = Частный стол до десяти человек. Когда все придут, введите «начать»; мест в партии столько, сколько игроков.
usage-join = войти КОД
about-join = Сесть за стол друга. Если партия уже идёт, вы сыграете в следующей.
usage-watch = смотреть КОД
about-watch = Следить за столом как зритель.
usage-resume = вернуться ТОКЕН
about-resume = Вернуть своё место с нового подключения. За столом просто «вернуться» снова покажет токен.
usage-tables = столы
about-tables = Список идущих открытых партий.
usage-start = начать
about-start = Ведущему: начать партию сейчас. Кто не ответил после прошлой партии, эту пропускает.
usage-game = сменить 21|31|загадка [ПАРАМЕТР...]
about-game = Ведущему: выбрать игру на следующую партию для той же компании. Параметры — как у «играть».
usage-seats = мест 2...10
about-seats = Ведущему: сколько мест будет в следующей партии.
usage-lock = закрыть
about-lock = Ведущему: больше никого не пускать.
usage-unlock = открыть
about-unlock = Ведущему: открыть закрытый стол.
usage-remove = удалить ИМЯ
about-remove = Ведущему: удалить игрока или зрителя. Чтобы он не вернулся, стол нужно «закрыть».
usage-say = сказать ТЕКСТ
about-say = Написать всем за столом. Во время партии игроки не слышат зрителей.
usage-mute = заглушить ИМЯ
about-mute = Скрыть от себя чьи-то сообщения.
usage-unmute = слышать ИМЯ
about-unmute = Снова показывать чьи-то сообщения.
usage-report = жалоба ИМЯ
about-report = Передать оператору имя, адрес и последние сообщения того, кто за этим столом.
usage-rematch = реванш
about-rematch = Попросить ещё одну партию. Она начнётся, когда попросят все люди за столом; пустые места займут боты.
usage-resign = сдаться
about-resign = Сдать партию и остаться за столом.
usage-leave = уйти
about-leave = Вернуться в меню; идущая партия будет сдана.
usage-quit = выход
about-quit = Уйти и отключиться.
usage-hint = подсказка
about-hint = В игре один на один с ботом: выигрывающие ходы и почему они выигрывают.
usage-review = разбор
about-review = После игры вдвоём: каждый ход, упустивший выигрыш.
usage-learn = учиться [1...8]
about-learn = Восемь коротких уроков, в которых вы сами найдёте выигрышное правило.
usage-name = имя ИМЯ
about-name = Имя, которое видят другие: до 16 букв, на любом языке.
usage-register = регистрация
about-register = Закрепляет за вами имя и сохраняет ваши партии. Вы получите ключ; почта и пароль не нужны.
usage-login = логин ИМЯ КЛЮЧ
about-login = Возвращает ваше имя, язык и место, если его для вас держат.
usage-guest = гость КЛЮЧ
about-guest = Для программ и страницы: с одним и тем же ключом вы всегда тот же гость с теми же партиями.
usage-logout = разлогиниться
about-logout = Снова стать гостем.
usage-newkey = новыйключ
about-newkey = Заменяет ваш ключ и отвязывает ключи SSH.
usage-unregister = удалиться
about-unregister = Удаляет учётную запись. Вход в течение недели отменит удаление.
usage-link = привязать
about-link = По SSH: ключ, с которым вы подключились, будет выполнять вход за вас.
usage-unlink = отвязать
about-unlink = Отвязывает все ваши ключи SSH.
usage-qr = qr
about-qr = Ссылка на ваш стол в виде QR-кода.
usage-stats = статистика [ИМЯ]
about-stats = Партии, победы и рейтинг: ваши или зарегистрированного игрока.
usage-top = рейтинг [ИГРА]
about-top = Лучшие по рейтингу в 21, 31 или загадке.
usage-history = история [НОМЕР]
about-history = Ваши последние партии или те, что были до партии с этим номером.
usage-replay = повтор НОМЕР
about-replay = Сыгранная партия по ходам, с разбором тренера.
usage-lang = язык en|ru|ko
about-lang = Выбрать язык. Команды всегда работают на всех трёх.
usage-color = цвет вкл|выкл
about-color = Включить или выключить цвет.
usage-plain = просто вкл|выкл
about-plain = Для программ чтения с экрана: без рисунков и без движения курсора.
usage-width = ширина 20...500
about-width = На каком столбце переносить строки.
usage-charset = кодировка [utf-8|cp1251|cp866|koi8-r|cp949]
about-charset = Кодировка вашего терминала. Без названия покажет образцы на выбор.
usage-ping = пинг
about-ping = Проверяет, на связи ли сервер.
usage-json = json [выкл]
about-json = Для программ: по одному объекту JSON в строке, без приглашений.
usage-help = помощь [КОМАНДА|все]
about-help = Список команд или справка по одной из них.
usage-rules = правила [ИГРА]
about-rules = Правила вашего стола или названной игры.
usage-menu = меню
about-menu = Перейти в меню, если вы не заняты партией.

## The browser page. It fills in the variables itself, so these have no plurals or particles.

page-motto = Не берите последнюю палочку
page-title-21 = { title-21 }
page-title-31 = { title-31 }
page-title-mystery = { title-mystery }
page-about-21 = Берите 1, 2 или 3, но не последнюю
page-about-31 = Считайте вслух, но не скажите 31
page-about-mystery = В каждой партии новые правила
page-way-friends = Играть с друзьями
page-about-friends = Одна ссылка, до десяти человек
page-way-learn = { menu-6 }
page-about-learn = Найдите секрет за восемь уроков
page-lesson = Урок { $number } из { $of }
page-way-stranger = { menu-3 }
page-about-stranger = С тем, кто тоже ждёт
page-about-rating = Двое зарегистрированных игроков играют две партии на рейтинг.
page-way-bot = Играть с ботами
page-about-bots = Ваш уровень, ваши правила
page-searching = Ищем соперника
page-about-fallback = Если никто не придёт, с вами сыграет бот.
page-setup-total = Всего палочек или последнее число
page-setup-takes = За ход можно брать
page-setup-last = Кто ходит последним
page-last-loses = Проигрывает
page-last-wins = Выигрывает
page-setup-norepeat = Нельзя повторять предыдущий ход
page-seats-party = Сколько придёт
page-seats-same = Как сейчас
page-setup-game = Игра
page-setup-seats = Игроков
page-setup-level = Боты
page-setup-opening = Вы ходите
page-setup-clock = Секунд на ход
page-level-easy = Лёгкие
page-level-medium = Средние
page-level-perfect = Мастера
page-usual = Как обычно
page-first = Первым
page-second = Вторым
page-no-clock = Без часов
page-options = Правила и часы
page-go-friends = Открыть стол
page-go-bots = Играть
page-go-next = На следующую партию
page-table = Стол
page-broken-link = Код неполный или с ошибкой: в нём должно быть восемь цифр. Проверьте его или попросите ссылку ещё раз.
page-again = Ещё раз
page-share = Поделиться
page-copy-link = Копировать ссылку
page-party-size = В компании: { $number }
page-table-size = За столом: { $number } из { $of }
page-code = Код от друга
page-join = Войти
page-watch = Смотреть
page-tables = Идёт партий: { $number }
page-resume = Вернуться в игру
page-connecting = Подключаемся…
page-language = Язык
page-close = Закрыть
page-back = Назад
page-qr = Приглашение в виде QR-кода
page-copy = Копировать
page-copied = Скопировано
page-remove = Удалить
page-start = Начать
page-start-with-bots = Начать с ботами
page-start-without = Не ждать: { $name }
page-start-without-rest = Не ждать остальных
page-host-starts = Ведущий начнёт, когда все соберутся.
page-starts-when-full = Начнём, когда стол заполнится.
page-change-game = Сменить игру
page-tag-you = вы
page-tag-away = нет связи
page-arrived = { $name } за столом
page-sound = Звук и вибрация
page-cancel = Отмена
page-give-up = Сдаться и уйти
page-ask-leave = Сдать начатую игру?
page-ask-resign = Сдать эту партию?
page-ask-remove = Удалить игрока { $name }?
page-ask-report = Показать оператору, что пишет { $name }?
page-sending = Отправляем ход…
page-paused = Небольшая пауза
page-in-box = { $number } в коробке
page-lock = Закрыть стол
page-unlock = Открыть стол
page-leave = Уйти
page-bot = { bot-name }
page-nameless = { nameless }
page-left = { left }
page-your-turn = Ваш ход
page-their-turn = { wait-turn }
page-you-win = { you-win }
page-you-lose = { you-lose }
page-over = Партия окончена.
page-clock = { $number } с
page-take = Беру { $take }
page-wins = Победы
page-losses = Поражения
page-watching = { refusal-not-playing }
page-next-round = { seated-next-round }
page-asked = Ждём остальных…
page-do-hint = Подсказка
page-do-resign = Сдаться
page-do-rematch = Ещё раз
page-play-bot = Сыграть с ботом
page-second-round = Вторая партия
page-still-to-answer = Ещё раз? Не ответили: { $name }
page-rated = рейтинг, { $number } из 2
page-rating = Ваш рейтинг: { $number }
page-pair-won = { $name } выигрывает рейтинговый матч.
page-pair-drawn = Рейтинговый матч закончился вничью.
page-challenger = { $name } ищет соперника. Эта партия не засчитается.
page-do-switch = Сыграть
page-replay-start = До первого хода
page-previous = Предыдущий ход
page-next = Следующий ход
page-next-mistake = К ошибке ({ $number })
page-have-key = Уже есть ключ?
page-key = Ваш ключ
page-do-review = Разбор
page-no-mistakes = { review-clean }
page-review-took = { review-took }
page-review-stopped = { review-stopped }
page-chat = Чат
page-send = Отправить
page-do-mute = Заглушить
page-do-unmute = Слышать
page-do-report = Жалоба
page-records = Результаты
page-total = { stats-total }
page-no-games = { history-none }
page-top = Лучшие игроки
page-provisional = предварительный
page-no-top = Рейтинга пока ни у кого нет. Зарегистрируйтесь и сыграйте с незнакомцем.
page-history = Ваши партии
page-older = Более ранние
page-won = Победа
page-lost = Поражение
page-account = Имя и учётная запись
page-name = Ваше имя
page-save = Сохранить
page-logged-in = { logged-in }
page-key-once = Сохраните ключ. Вместе с именем он нужен для входа на другом устройстве и показывается один раз.
page-about-logout = Выйти? Чтобы вернуться, понадобится ключ.
page-event-tip = Бота можно обыграть, и уроки подскажут как.
page-event-reported = Жалоба передана оператору.
page-event-graduated = Правило найдено: каждая пара ходов должна давать 4. А при загадочных правилах не поможет и оно.
page-error-table-full = За этим столом нет мест, но можно посмотреть.
page-error-round-running = Вы ещё не доиграли другую партию.
page-error-name-first = Сначала придумайте своё имя.
page-error-not-logged-in = Сначала войдите с действующим ключом.
page-error-bad-takes = Выберите, сколько можно брать за ход.
page-error-too-many-muted = Больше заглушить нельзя.
page-error-nobody-waiting = Уже никто не ждёт.
page-error-usage = Чего-то не хватает. Проверьте введённое.
page-unencrypted = { unencrypted }
page-about-register = { about-register }
page-about-newkey = { about-newkey }
page-about-unregister = { about-unregister }
page-do-register = Закрепить имя
page-do-login = Войти
page-do-logout = Выйти
page-do-newkey = Новый ключ
page-do-unregister = Удалить запись

## The words that players type

verb-take = беру взять возьму
verb-play = играть игра
verb-match = соперник матч поиск
verb-switch = пересесть переключиться
verb-invite = пригласить позвать
verb-party = компания вечеринка
verb-join = войти присоединиться
verb-watch = смотреть
verb-resume = вернуться продолжить
verb-tables = столы
verb-start = начать старт
verb-game = сменить поменять
verb-seats = мест места
verb-lock = закрыть
verb-unlock = открыть
verb-remove = удалить выгнать
verb-say = сказать чат
verb-mute = заглушить
verb-unmute = слышать
verb-report = жалоба пожаловаться
verb-rematch = реванш ещё
verb-resign = сдаться сдаюсь
verb-leave = уйти покинуть
verb-quit = выход выйти
verb-hint = подсказка
verb-review = разбор
verb-learn = учиться обучение
verb-name = имя
verb-register = регистрация зарегистрироваться
verb-login = логин вход
verb-guest = гость
verb-logout = разлогиниться
verb-newkey = новыйключ
verb-unregister = удалиться
verb-link = привязать
verb-unlink = отвязать
verb-qr = qr
verb-stats = статистика
verb-top = рейтинг топ
verb-history = история
verb-replay = повтор
verb-lang = язык
verb-color = цвет
verb-plain = просто
verb-width = ширина
verb-charset = кодировка
verb-ping = пинг
verb-json = json
verb-help = помощь справка хелп
verb-rules = правила
verb-menu = меню
word-21 = палочки
word-31 = баскин
word-mystery = загадка загадку
word-easy = лёгкий легко
word-medium = средний средне
word-perfect = мастер идеальный
word-first = первым первой первый
word-second = вторым второй
word-norepeat = безповторов
word-total = всего
word-takes = брать
word-last = последний
word-seats = мест места
word-clock = время
word-loses = проигрывает
word-wins = выигрывает
word-en = английский англ
word-ru = русский рус ру
word-ko = корейский кор
word-on = вкл да
word-off = выкл нет
word-all = все
phrases-yes = д, да, ну да, ну давай, давайте ещё, давайте ещё раз, давай ещё раз, ага, угу, давай, давайте, да давай, го, ок, окей, конечно, +, ещё, ещё раз, ещё разок, ещё одну, давай ещё, заново, снова, поехали, погнали, продолжить, готов, готова
phrases-no = н, нет, не, неа, нет спасибо, хватит, не хочу
phrases-bye = пока, пока-пока, до свидания
phrases-begin = начать, старт, начинаем, начали, начинай
phrases-quit = выйти
phrases-unregister = удалиться
phrases-asking = что, как, какое, какой, кто, кого, чьё, почему, зачем
phrases-game = игра
